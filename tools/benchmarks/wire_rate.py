#!/usr/bin/env python3
"""Compares the Adder tester over loopback with bare round trips to the same system. The goal is at least 60%.

A round trip is two steps. The tester's time is that of its whole process, less its waits for silence. Then comes the
tester's peak memory after a short and a long run, which should be the same and below 50 MB.
"""
import argparse
import statistics
import subprocess
import tempfile
from pathlib import Path

from loopback import free_port
from timing import best_of

HERE = Path(__file__).resolve().parent
MODEL = HERE.parents[1] / "examples" / "Adder" / "Adder.txs"
QUIESCENCE_MS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("txsc", type=Path, help="adder_system must be beside it")
    parser.add_argument("--strategy", choices=["guided", "random"], help="default: that of the tester")
    parser.add_argument("--round-trips", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    port = str(free_port())
    system = args.txsc.with_name("adder_system")
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen([system, port]) as adder:
        try:
            client, tester, peak = (Path(folder, name) for name in ("round_trips", "tester", "peak"))
            best_of(1, "g++", "-std=c++20", "-O2", HERE / "round_trips.cpp", "-o", client)
            best_of(1, args.txsc, MODEL, "-o", tester)
            test = [str(tester), "--sut", f"localhost:{port}", "--seed", "1", "--quiescence", f"{QUIESCENCE_MS}ms"]
            test += ["--strategy", args.strategy] if args.strategy else []
            test_rate = [*test, "--steps", str(2 * args.round_trips)]
            silences = best_of(1, *test_rate).output.count("Quiescence") + 1  # the closing one has no step line

            shares = []
            for _ in range(args.repeats):
                bare = float(best_of(1, client, port, str(args.round_trips)).output)
                ours = best_of(1, *test_rate, "--quiet").seconds - silences * QUIESCENCE_MS / 1000
                shares.append(bare / ours)
                print(f"round trips a second: bare {args.round_trips / bare:7,.0f}, "
                      f"tester {args.round_trips / ours:7,.0f} ({shares[-1]:.0%})", flush=True)
            print(f"median: {statistics.median(shares):.0%}")

            for steps in (100_000, 1_000_000):
                best_of(1, "time", "--format=%M", "--output", peak, *test, "--quiet", "--steps", str(steps))
                print(f"peak memory after {steps:9,} steps: {int(peak.read_text()) / 1024:.1f} MB", flush=True)
        finally:
            adder.kill()


if __name__ == "__main__":
    main()
