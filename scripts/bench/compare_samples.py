"""Times merges of sample profiles beside llvm-profdata."""

import argparse
from pathlib import Path

from compare import PEER, measure
from sample_workloads import inputs_of

# How many times less CPU time than llvm-profdata, with one thread each.
SPEED_GOALS = {"large": 10, "fleet": 6}
MEMORY_GOAL = 4


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run bench -- --only samples", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    for supplied_by_script in ("--peer", "--native", "--cache"):
        parser.add_argument(supplied_by_script, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    tools = {PEER: [arguments.peer, "merge", "--sample"], "native": [arguments.native, "merge"]}
    print(f"\n| Workload | {PEER} | proflens | times faster | times less memory |")
    print("|---" * 5 + "|")
    for name, goal in SPEED_GOALS.items():
        costs = measure(tools, inputs_of(name, Path(arguments.cache)), arguments.rounds)
        theirs, ours = costs[PEER], costs["native"]
        speed, memory = theirs.cpu_seconds / ours.cpu_seconds, theirs.peak_mib / ours.peak_mib
        ratios = f"{speed:.1f} (goal {goal}) | {memory:.1f} (goal {MEMORY_GOAL})"
        print(f"| {name} | {theirs} | {ours} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
