"""How the native command's time and memory grow with ten times the files, or the functions."""

import argparse
import itertools
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import workloads
from cost import Cost, cost_of

ROUNDS = 3
LOG_LINE = b"[ RUN      ] Suite.Case\n"

DAMAGES: dict[str, Callable[[bytes], bytes]] = {
    "cut short": lambda data: data[: len(data) * 95 // 100],
    "half zeroed": lambda data: data[: len(data) // 2].ljust(len(data), b"\0"),
    "LF made CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CRLF made LF": lambda data: data.replace(b"\r\n", b"\n"),
    "decoded as UTF-8": lambda data: data.decode(errors="replace").encode(),
    "log text inside": lambda data: data[: len(data) // 3] + LOG_LINE + data[len(data) // 3 :],
    "two writers": lambda data: data[: len(data) // 3] + data + data[len(data) // 3 :],
}


class Case(NamedTuple):
    title: str
    # The arguments for the small input, and for the large one.
    arguments: list[list[str]]
    status: int = 0


class Bounds(NamedTuple):
    """The most times that each may grow."""

    time: float
    memory: float


def damaged(source: Path, damage: str, scratch: Path) -> Path:
    path = scratch / f"damaged-{source.name}"
    path.write_bytes(DAMAGES[damage](source.read_bytes()))
    return path


def namesakes(count: int, root: str, scratch: Path) -> str:
    """Local functions of one name, which `diff` must line up by their folders."""
    path = scratch / f"{root}-{count}.proftext"
    path.write_text("".join(f"{root}/{i}/a.c;f\n7\n1\n{i}\n\n" for i in range(count)))
    return str(path)


def folder_of(files: list[Path], count: int, scratch: Path) -> str:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for index, file in zip(range(count), itertools.cycle(files)):
        # Links would count as one file.
        shutil.copyfile(file, folder / f"{index:05}.profraw")
    return str(folder)


def merge(*inputs: str) -> list[str]:
    return ["merge", "-j", "1", *inputs, "-o", "/dev/null"]


def more_files(cache: Path, scratch: Path) -> Iterator[Case]:
    for name, count in (("ci", 20), ("tiny", 1600)):
        files = sorted(workloads.inputs_of(name, cache).iterdir())
        folders = [folder_of(files, times * count, scratch) for times in (1, 10)]
        yield Case(f"`merge`, {count:,} of `{name}`", [merge(folder) for folder in folders])
        yield Case(f"`check`, {count:,} of `{name}`", [["check", folder] for folder in folders])
    whole = min(workloads.inputs_of("ci", cache).iterdir())
    cut = damaged(whole, "cut short", scratch)
    folders = [folder_of([cut], count, scratch) for count in (10, 100)]
    yield Case("`check`, 10 cut short", [["check", folder] for folder in folders], 1)
    yield Case(
        "`merge --salvage --names-from`, 10 cut short",
        [merge("--salvage", folder, "--names-from", str(whole)) for folder in folders],
    )


def more_functions(cache: Path, scratch: Path) -> Iterator[Case]:
    files = [min(workloads.inputs_of(name, cache).iterdir()) for name in ("tenth", "huge")]
    yield Case("`merge`", [merge(str(file)) for file in files])
    yield Case("`check`", [["check", str(file)] for file in files])
    yield Case("`diff`, nothing changed", [["diff", str(file), str(file)] for file in files])
    empty = scratch / "other.proftext"
    empty.write_text("main\n1\n1\n1\n")
    yield Case("`diff`, all removed", [["diff", str(file), str(empty)] for file in files])
    pairs = [[namesakes(count, root, scratch) for root in "ab"] for count in (10**5, 10**6)]
    yield Case("`diff`, namesakes all moved", [["diff", *pair] for pair in pairs])
    cut = [str(damaged(file, "cut short", scratch)) for file in files]
    yield Case("`merge --salvage`, cut short", [merge("--salvage", path) for path in cut])
    for damage in DAMAGES:
        paths = [str(damaged(file, damage, scratch)) for file in files]
        yield Case(f"`check`, {damage}", [["check", path] for path in paths], 1)


def costs_of(native: str, case: Case) -> tuple[Cost, Cost]:
    """The small input runs ten times, since one short run falls in a quiet spell more easily."""
    small, large = ([native, *arguments] for arguments in case.arguments)
    times, peaks = zip(*(cost_of(small, case.status) for _ in range(10)), strict=True)
    return Cost(statistics.mean(times), max(peaks)), cost_of(large, case.status)


def report(native: str, heading: str, cases: Iterator[Case], bounds: Bounds) -> list[str]:
    """Prints a table, and returns the goals that were missed."""
    print(f"\n| {heading} | Once | Ten times | Time ({bounds.time}) | Memory ({bounds.memory}) |")
    print("|---" * 5 + "|")
    missed = []
    for case in cases:
        runs = [costs_of(native, case) for _ in range(ROUNDS)]
        costs: list[Cost] = [min(side) for side in zip(*runs, strict=True)]
        time, memory = (large / small for small, large in zip(*costs, strict=True))
        row = f"| {case.title} | {costs[0]} | {costs[1]} | {time:.1f} | {memory:.1f} |"
        print(row, flush=True)
        if time > bounds.time or memory > bounds.memory:
            missed.append(row)
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", required=True)
    parser.add_argument("--cache", required=True, type=Path)
    arguments = parser.parse_args()
    native, cache = arguments.native, arguments.cache
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        missed = report(native, "Files", more_files(cache, scratch), Bounds(10, 1.5))
        missed += report(
            native, "100,000 functions", more_functions(cache, scratch), Bounds(15, 12)
        )
    if missed:
        sys.exit("\nGoals missed:\n" + "\n".join(missed))


if __name__ == "__main__":
    main()
