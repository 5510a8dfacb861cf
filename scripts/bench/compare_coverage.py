"""Times proflens-cov beside llvm-cov."""

import argparse
import hashlib
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from cost import Cost, cost_of
from coverage_sources import WORKLOADS
from coverage_workloads import folder_of


class Goal(NamedTuple):
    workload: str
    output: str
    # How many times less CPU time, and memory, than llvm-cov.
    speed: float
    memory: float


SHORT_JSON = "JSON without expansions"
FLAGS = {"lcov": ["-format=lcov"], "JSON": [], SHORT_JSON: ["-skip-expansions"]}
GOALS = [
    Goal("big", "lcov", 6, 1),
    Goal("suite", "lcov", 30, 1),
    Goal("logic", "lcov", 8, 1),
    Goal("big", "JSON", 10, 4),
    Goal("suite", "JSON", 10, 4),
    # For all of this one's JSON, llvm-cov would need tens of gigabytes.
    Goal("logic", SHORT_JSON, 10, 4),
]


def digest_of(command: list[str], folder: Path) -> bytes:
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        digest = hashlib.sha256()
        while process.stdout and (piece := process.stdout.read(1 << 20)):
            digest.update(piece)
        return digest.digest()


def measure(goal: Goal, folder: Path, peer: Path, native: Path, rounds: int) -> tuple[Cost, Cost]:
    """Each tool's cheapest run. They take turns, so that a busy spell hits both."""
    programs = [f"-object=bin/{path.name}" for path in sorted((folder / "bin").iterdir())]
    arguments = ["export", *FLAGS[goal.output], "-j=1", "-instr-profile=all.profdata", *programs]
    theirs, ours = [str(peer), *arguments], [str(native), *arguments]
    if digest_of(theirs, folder) != digest_of(ours, folder):
        sys.exit(f"llvm-cov and proflens-cov wrote different {goal.output} for {goal.workload}")
    their_runs, our_runs = [], []
    for _ in range(rounds):
        their_runs.append(cost_of(theirs, cwd=folder))
        our_runs += [cost_of(ours, cwd=folder) for _ in range(3)]
    return min(their_runs), min(our_runs)


def report(goal: Goal, theirs: Cost, ours: Cost) -> None:
    ratios = [
        (theirs.cpu_seconds / ours.cpu_seconds, goal.speed),
        (theirs.peak_mib / ours.peak_mib, goal.memory),
    ]
    cells = [f"{got:.1f} (goal {aim})" for got, aim in ratios]
    print(f"| {goal.workload} | {goal.output} | {theirs} | {ours} |", " | ".join(cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run bench -- --only coverage", description=__doc__)
    parser.add_argument("names", nargs="*", choices=list(WORKLOADS))
    parser.add_argument("--rounds", type=int, default=2)
    for supplied_by_script in ("--llvm", "--native", "--cache"):
        parser.add_argument(supplied_by_script, type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    llvm, cache = arguments.llvm.absolute(), arguments.cache.absolute()
    native = arguments.native.absolute().with_name("proflens-cov")
    folders = {
        name: folder_of(name, WORKLOADS[name], cache, llvm) for name in arguments.names or WORKLOADS
    }
    if arguments.rounds == 0:
        return
    print("\n| Workload | Output | llvm-cov | proflens-cov | times faster | times less memory |")
    print("|---" * 6 + "|")
    for goal in GOALS:
        if folder := folders.get(goal.workload):
            report(goal, *measure(goal, folder, llvm / "llvm-cov", native, arguments.rounds))


if __name__ == "__main__":
    main()
