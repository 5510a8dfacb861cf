"""How the native command's time and memory grow with ten times the input."""

import argparse
import itertools
import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import sample_workloads
import workloads
from cost import Cost, cost_of
from coverage_workloads import folder_of as built
from growth_sources import GROWING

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
        shutil.copyfile(file, folder / f"{index:05}{file.suffix}")
    return str(folder)


def merge(*inputs: str) -> list[str]:
    return ["merge", "-j", "1", *inputs, "-o", "/dev/null"]


def check(path: str) -> list[str]:
    return ["check", "-j", "1", path]


def more_files(cache: Path, scratch: Path) -> Iterator[Case]:
    for name, count in (("ci", 20), ("tiny", 1600)):
        files = sorted(workloads.inputs_of(name, cache).iterdir())
        folders = [folder_of(files, times * count, scratch) for times in (1, 10)]
        yield Case(f"`merge`, {count:,} of `{name}`", [merge(folder) for folder in folders])
        yield Case(f"`check`, {count:,} of `{name}`", [check(folder) for folder in folders])
    files = sorted(sample_workloads.inputs_of("fleet", cache).iterdir())
    folders = [folder_of(files, count, scratch) for count in (20, 200)]
    yield Case("`merge`, 20 sample profiles of `fleet`", [merge(folder) for folder in folders])
    whole = min(workloads.inputs_of("ci", cache).iterdir())
    cut = damaged(whole, "cut short", scratch)
    folders = [folder_of([cut], count, scratch) for count in (10, 100)]
    yield Case("`check`, 10 cut short", [check(folder) for folder in folders], 1)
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


def more_records_of_one_name(scratch: Path) -> Iterator[Case]:
    def written(header: str, record: str, first: int = 1) -> list[str]:
        paths = [Path(tempfile.mkdtemp(dir=scratch), "a.proftext") for _ in range(2)]
        for path, count in zip(paths, (50_000, 500_000), strict=True):
            path.write_text(header + "".join(map(record.format, range(first, first + count))))
        return [str(path) for path in paths]

    repeated = written(":ir\n", "f\n5\n1\n1\n1\n1\n1\n1\n{}:1\n")
    yield Case("`overlap`, with one hash", [["overlap", path, path] for path in repeated])
    ours, others = (written("", "f\n{}\n1\n1\n", first) for first in (1, 10**6))
    yield Case("`overlap`, each with its own", [["overlap", path, path] for path in ours])
    yield Case(
        "`merge`, each with its own", [merge(*two) for two in zip(ours, others, strict=True)]
    )


def more_code(cache: Path, llvm: Path) -> Iterator[Case]:
    for what, (project, size) in GROWING.items():
        folders = [
            built(f"{project.__name__}-{count}", partial(project, count), cache, llvm)
            for count in (size, 10 * size)
        ]
        for output in ("text", "json"):
            command = ["coverage", "-j", "1", f"--format={output}"]
            inputs = [[f"{one}/bin", f"{one}/raw", f"--sources={one}/src"] for one in folders]
            yield Case(f"{size:,} {what}, as {output}", [[*command, *some] for some in inputs])


def costs_of(native: str, case: Case) -> tuple[Cost, Cost]:
    """The small input runs ten times, since one short run falls in a quiet spell more easily."""
    small, large = ([native, *arguments] for arguments in case.arguments)
    times, peaks = zip(*(cost_of(small, case.status) for _ in range(10)), strict=True)
    return Cost(statistics.mean(times), max(peaks)), cost_of(large, case.status)


def report(native: str, heading: str, cases: Iterator[Case]) -> None:
    print(f"\n| {heading} | Once | Ten times | times as long | times the memory |")
    print("|---" * 5 + "|")
    for case in cases:
        runs = [costs_of(native, case) for _ in range(ROUNDS)]
        costs: list[Cost] = [min(side) for side in zip(*runs, strict=True)]
        time, memory = (large / small for small, large in zip(*costs, strict=True))
        print(f"| {case.title} | {costs[0]} | {costs[1]} | {time:.1f} | {memory:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", required=True)
    parser.add_argument("--cache", required=True, type=Path)
    parser.add_argument("--llvm", required=True, type=Path)
    arguments = parser.parse_args()
    native, cache = arguments.native, arguments.cache
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        report(native, "Files", more_files(cache, scratch))
        report(native, "100,000 functions", more_functions(cache, scratch))
        report(native, "50,000 records of one name", more_records_of_one_name(scratch))
        report(native, "`coverage` of", more_code(cache, arguments.llvm))


if __name__ == "__main__":
    main()
