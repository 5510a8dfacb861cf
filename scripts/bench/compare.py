"""Times proflens beside llvm-profdata."""

import argparse
import filecmp
import sys
import tempfile
from pathlib import Path

import workloads
from cost import Cost, cost_of

# How many times less CPU time than llvm-profdata, with one thread each.
GOALS = {
    "native": {"ci": 70, "pgo": 20, "mixed": 10, "huge": 10, "tiny": 15},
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


def report(name: str, costs: dict[str, Cost]) -> None:
    peer = costs[PEER]
    cells = [name, str(peer)]
    for tool, goals in GOALS.items():
        ratio = peer.cpu_seconds / costs[tool].cpu_seconds
        cells += [str(costs[tool]), f"{ratio:.1f} (goal {goals[name]})"]
    cells.append(f"{peer.peak_mib / costs['native'].peak_mib:.1f}")
    print("|", " | ".join(cells), "|", flush=True)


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
    ratios = "native | times faster | wasm | times faster | times less memory, native"
    print(f"\n| Workload | {PEER} | {ratios} |")
    print("|---" * 7 + "|")
    for folder in inputs:
        report(folder.name, measure(tools, folder, arguments.rounds))


if __name__ == "__main__":
    main()
