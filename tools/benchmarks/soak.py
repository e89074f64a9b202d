#!/usr/bin/env python3
"""Long runs against the sound systems of the examples, with the tester's default strategy and times.

`memory` takes ten million steps over sockets and shows the resident size along the way, which should stay flat.
`verdicts` makes 1,000 seeded runs of each example while the processors are kept busy. Each should pass.
"""
import argparse
import contextlib
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from timing import best_of

EXAMPLES_FOLDER = Path(__file__).resolve().parents[2] / "examples"
ALLOWED_GROWTH = 1.25


class Example(NamedTuple):
    files: list[str]
    model: str
    system: str


EXAMPLES = {
    "accumulator": Example(["Accumulator/Accumulator.txs"], "", "accumulator_system {port}"),
    "adder": Example(["Adder/Adder.txs"], "Adder", "adder_system {port}"),
    "three-adders": Example(["Adder/Adder.txs", "Adder/ThreeAdders.txs"], "Adder3", "adder_system {port} --three"),
    "customers-orders": Example(["CustomersOrders/CustomersOrders.txs"], "", "customers_orders_system {port}"),
    "lucky-people": Example(["LuckyPeople/LuckyPeople.txs"], "", "lucky_people_system {port}"),
    "queue": Example(["Queue/Queue.txs"], "Queue", "queue_system {port}"),
    "lossy-queue": Example(["Queue/Queue.txs"], "LossyQueue", "queue_system {port} lossy"),
}


def compile_tester(txsc: Path, example: Example, tester: Path) -> list[str]:
    """The command that tests the example's system."""
    best_of(1, txsc, *(EXAMPLES_FOLDER / file for file in example.files), "-o", tester)
    system = f"exec {shlex.quote(str(txsc.resolve().parent))}/{example.system}"
    model = ["--model", example.model] if example.model else []
    return [str(tester), "test", *model, "--start", system, "--seed", "1", "--quiet", "--no-shrink"]


def resident_sizes(process: subprocess.Popen[bytes]) -> list[float]:
    """In megabytes, each second until the process ends."""
    sizes = []
    while process.poll() is None:
        if match := re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            sizes.append(int(match[1]) / 1024)
        time.sleep(1)
    return sizes


def memory_is_flat(command: list[str], steps: int) -> bool:
    with subprocess.Popen([*command, "--steps", str(steps)]) as tester:
        sizes = resident_sizes(tester)
    fifths = [max(sizes[len(sizes) * part // 5:len(sizes) * (part + 1) // 5], default=0.0) for part in range(5)]
    print("largest resident size in each fifth of the run:", ", ".join(f"{size:.1f} MB" for size in fifths))
    return tester.returncode == 0 and fifths[-1] <= ALLOWED_GROWTH * fifths[0]


def all_pass(command: list[str], runs: int, jobs: int, load: int) -> bool:
    with contextlib.ExitStack() as busy:
        for _ in range(load):
            spinner = busy.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            busy.callback(spinner.kill)
        status = subprocess.call([*command, "--runs", str(runs), "--jobs", str(jobs)])
    print(f"load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} processors")
    return status == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("txsc", type=Path, help="the example systems must be beside it")
    parser.add_argument("part", choices=["memory", "verdicts"])
    parser.add_argument("--example", action="append", choices=EXAMPLES, help="default: adder for memory, else all")
    parser.add_argument("--steps", type=int, default=10_000_000, help="for memory")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=50, help="runs at once; they mostly wait")
    parser.add_argument("--load", type=int, default=os.cpu_count(), help="processes that spin during the runs")
    args = parser.parse_args()

    failed = []
    with tempfile.TemporaryDirectory() as folder:
        for name in args.example or (["adder"] if args.part == "memory" else EXAMPLES):
            print(f"== {name}", flush=True)
            command = compile_tester(args.txsc, EXAMPLES[name], Path(folder, name))
            if not (memory_is_flat(command, args.steps) if args.part == "memory"
                    else all_pass(command, args.runs, args.jobs, args.load)):
                failed.append(name)
    if failed:
        sys.exit(f"not as it should be: {', '.join(failed)}")


if __name__ == "__main__":
    main()
