"""Times proflens beside llvm-profdata, and holds the ratios against the goals."""

import argparse
import filecmp
import sys
import tempfile
from pathlib import Path

import workloads
from cost import Cost, cost_of

# How many times less CPU time than llvm-profdata, with one thread each.
GOALS = {
    "native": {"ci": 60, "pgo": 20, "mixed": 10, "huge": 10, "tiny": 15},
    "wasm": {"ci": 20, "pgo": 8, "mixed": 3, "huge": 3, "tiny": 3},
}
PEER = "llvm-profdata"


def measure(tools: dict[str, list[str]], inputs: Path, rounds: int) -> dict[str, Cost]:
    """Each tool's cheapest run. They take turns, so that a busy spell hits them all."""
    costs: dict[str, list[Cost]] = {tool: [] for tool in tools}
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(rounds):
            for tool, command in tools.items():
                output = Path(scratch, tool)
                # The peer's runs are long enough to be steady.
                for _ in range(1 if tool == PEER else 3):
                    output.unlink(missing_ok=True)
                    costs[tool].append(
                        cost_of([*command, "-j", "1", str(inputs), "-o", str(output)])
                    )
                if not filecmp.cmp(output, Path(scratch, PEER), shallow=False):
                    sys.exit(f"{tool} and {PEER} wrote different bytes for {inputs.name}")
    return {tool: min(runs) for tool, runs in costs.items()}


def report(name: str, costs: dict[str, Cost]) -> list[str]:
    """Prints a row of the table, and returns the goals that were missed."""
    peer = costs[PEER]
    cells = [name, str(peer)]
    missed = []
    for tool, goals in GOALS.items():
        cost = costs[tool]
        ratio = peer.cpu_seconds / cost.cpu_seconds
        cells += [str(cost), f"{ratio:.1f} ({goals[name]})"]
        if ratio < goals[name]:
            missed.append(f"{name}: {tool} is {ratio:.1f} times as fast, not {goals[name]}")
    if costs["native"].peak_mib >= peer.peak_mib:
        missed.append(f"{name}: native peak memory is not below {PEER}'s")
    print("|", " | ".join(cells), "|", flush=True)
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run bench --", description=__doc__)
    parser.add_argument("names", nargs="*", choices=list(GOALS["native"]))
    parser.add_argument("--rounds", type=int, default=2)
    for supplied_by_script in ("--peer", "--native", "--node", "--wasm", "--cache"):
        parser.add_argument(supplied_by_script, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    ours = ["merge", "--llvm", "22"]
    tools = {
        PEER: [arguments.peer, "merge"],
        "native": [arguments.native, *ours],
        "wasm": [arguments.node, arguments.wasm, *ours],
    }
    names = arguments.names or list(GOALS["native"])
    inputs = [workloads.inputs_of(name, Path(arguments.cache)) for name in names]
    if arguments.rounds == 0:
        return
    print(f"| Workload | {PEER} | native | times faster (goal) | wasm | times faster (goal) |")
    print("|---" * 6 + "|")
    missed = [
        goal
        for folder in inputs
        for goal in report(folder.name, measure(tools, folder, arguments.rounds))
    ]
    if missed:
        sys.exit("\nGoals missed:\n" + "\n".join(missed))


if __name__ == "__main__":
    main()
