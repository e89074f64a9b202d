#!/usr/bin/env python3
"""Times each feature through each interface that has it, on the models in features/.

A cell has the milliseconds of the whole process, for 100 steps and for 20,000 (or transitions of a graph, at most).
A system is the model's own simulator, on a loopback socket, and a test ends with 100 ms of silence.
"""
import argparse
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path

from loopback import free_port
from timing import best_of

HERE = Path(__file__).resolve().parent
MODELS = HERE / "features"
SMALL, LARGE = 100, 20_000

Command = list[str | Path]
Row = tuple[str, str]


class Subject:
    """One model, compiled for every interface."""

    def __init__(self, txsc: Path, model: Path, folder: Path) -> None:
        self.txsc, self.folder = txsc, folder
        self.tester, self.program = folder / "tester", folder / "program"
        # The shell takes its port from the model.
        self.port = free_port()
        connection = folder / "connection.txs"
        connection.write_text((MODELS / "connection.txs").read_text().replace("7000", str(self.port)))
        self.files = [model, connection]

    def builds(self) -> Iterator[tuple[Row, Command]]:
        yield ("check", "txsc"), [self.txsc, "check", *self.files]
        yield ("compile", "executable"), [self.txsc, *self.files, "-o", self.tester]
        yield ("compile", "library"), [self.txsc, *self.files, "--emit", "lib", "-o", self.folder / "model.a"]

    def link_program(self) -> None:
        best_of(1, "g++", "-std=c++20", "-O2", "-I", self.folder, HERE / "features.cpp", self.folder / "model.a",
                "-o", self.program)

    def in_shell(self, *lines: str) -> Command:
        script = self.folder / "script"
        script.write_text("\n".join(["seed 1", *lines, ""]))
        return ["sh", "-c", 'exec "$@" < "$0"', script, self.txsc, "shell", *self.files]

    def as_tester(self, feature: str, *arguments: str | Path) -> Iterator[tuple[Row, Command]]:
        yield (feature, "executable"), [self.tester, *arguments]
        yield (feature, "JIT"), [self.txsc, "run", *self.files, "--", *arguments]

    def walks(self, steps: int) -> Iterator[tuple[Row, Command]]:
        length = ["--steps", str(steps), "--seed", "1", "--quiet"]
        yield from self.as_tester("step", "step", *length)
        yield ("step", "shell"), self.in_shell("stepper Model", f"step {steps}")
        yield ("step", "library"), [self.program, "step", str(steps)]
        yield ("single steps", "shell"), self.in_shell("stepper Model", *["step"] * steps)
        yield ("single steps", "library"), [self.program, "singles", str(steps)]
        yield from self.as_tester("guided", "step", *length, "--strategy", "guided")
        yield ("guided", "library"), [self.program, "guided", str(steps)]

    def tests(self, steps: int) -> Iterator[tuple[Row, Command]]:
        simulator = f"{shlex.quote(str(self.tester))} simulate --connection Sim --seed 1 --quiet"
        system = f"exec {simulator} --listen localhost:{{port}}"
        against = ["--connection", "Sut", "--start", system, "--quiescence", "100ms", "--seed", "1", "--quiet"]
        log = self.folder / "run.log"
        yield from self.as_tester("test", *against, "--steps", str(steps))
        yield ("test", "shell"), self.in_shell(f"systart system {simulator}", "param param_Sut_deltaTime 100",
                                               "tester Model Sut", f"test {steps}")
        yield ("test", "library"), [self.program, "test", str(steps), system]
        reports = [f"--{kind}={self.folder / 'run'}.{end}"
                   for kind, end in [("trace", "log"), ("json", "json"), ("junit", "xml"), ("report", "html")]]
        yield ("test, reports", "executable"), [self.tester, *against, "--steps", str(steps), *reports]
        yield from self.as_tester("replay", *against, "--replay", log)
        yield from self.as_tester("verify", "verify", log, "--quiet")
        yield ("verify", "library"), [self.program, "verify", "0", log]

    def graphs(self, steps: int) -> Iterator[tuple[Row, Command]]:
        bound = ["--step-bound", str(steps), "--jobs", "1"]
        yield from self.as_tester("explore", "explore", *bound)
        yield from self.as_tester("generate", "generate", *bound, "-o", self.folder / "suite.txs")


def measure(subject: Subject, repeats: int) -> dict[Row, str]:
    cells = {row: f"{best_of(repeats, *command).seconds * 1e3:.0f}" for row, command in subject.builds()}
    subject.link_program()
    small, large = ({row: best_of(repeats, *command).seconds
                     for jobs in (subject.walks, subject.tests, subject.graphs) for row, command in jobs(steps)}
                    for steps in (SMALL, LARGE))
    return cells | {row: f"{small[row] * 1e3:.0f} / {large[row] * 1e3:.0f}" for row in small}


def main() -> None:
    names = sorted(file.stem for file in MODELS.glob("*.txs") if file.stem != "connection")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("txsc", type=Path)
    parser.add_argument("--model", action="append", choices=names, help="default: all")
    parser.add_argument("--repeats", type=int, default=2)
    args = parser.parse_args()

    columns = {}
    for name in args.model or names:
        with tempfile.TemporaryDirectory() as folder:
            columns[name] = measure(Subject(args.txsc.resolve(), MODELS / f"{name}.txs", Path(folder)), args.repeats)
    print(" " * 26 + "".join(f"{name:>17}" for name in columns))
    for row in next(iter(columns.values())):
        print(f"{row[0]:15}{row[1]:11}" + "".join(f"{cells[row]:>17}" for cells in columns.values()))


if __name__ == "__main__":
    main()
