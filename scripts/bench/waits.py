"""Times what users do around a merge, beside proflens's own merge or check of the same input."""

import argparse
import gzip
import subprocess
import tempfile
from pathlib import Path

import workloads
from cost import cost_of

ROUNDS = 5
CHECK_GOAL = 3


def many_counters(native: str, scratch: Path) -> str:
    """An indexed profile of 80 MB: one function with 10 million counters."""
    text, indexed = scratch / "counters.proftext", scratch / "counters.profdata"
    text.write_text("f\n1\n10000000\n" + "1\n20\n0\n3000\n" * 2_500_000)
    subprocess.run([native, "merge", text, "-o", indexed], check=True)
    return str(indexed)


def oversized_gzip(scratch: Path) -> str:
    path = scratch / "oversized.gz"
    path.write_bytes(gzip.compress(bytes(100 << 20), 1) * 23)
    return str(path)


def report(title: str, work: list[str], peer: list[str], goal: str = "", status: int = 0) -> None:
    """Each command's cheapest run. They take turns, so that a busy spell hits both."""
    runs = [(cost_of(work, status), cost_of(peer, status)) for _ in range(ROUNDS)]
    ours, theirs = (min(side) for side in zip(*runs, strict=True))
    time, memory = (own / other for own, other in zip(ours, theirs, strict=True))
    print(f"| {title} | {ours} | {theirs} | {time:.1f}{goal} | {memory:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", required=True)
    parser.add_argument("--cache", required=True, type=Path)
    arguments = parser.parse_args()
    check, merge = [arguments.native, "check"], [arguments.native, "merge", "-o", "/dev/null"]
    print("\n| Work | Its cost | That of the other | times as long | times the memory |")
    print("|---" * 5 + "|")
    goal = f" (goal {CHECK_GOAL})"
    ci = str(workloads.inputs_of("ci", arguments.cache))
    for threads in ("-j1", "-j2"):
        title = f"`check {threads}` of `ci`, beside `merge {threads}`"
        report(title, [*check, threads, ci], [*merge, threads, ci], goal)
    title = "`check -j1 --json` of `ci`, beside `merge -j1`"
    report(title, [*check, "-j1", "--json", ci], [*merge, "-j1", ci], goal)
    with tempfile.TemporaryDirectory() as folder:
        path = many_counters(arguments.native, Path(folder))
        title = "`show --json` of 10 million counters, beside `check`"
        report(title, [arguments.native, "show", "--json", path], [*check, path])
        path = oversized_gzip(Path(folder))
        title = "`merge` of a gzip file past the limit, beside `check`"
        report(title, [*merge, path], [*check, path], status=1)


if __name__ == "__main__":
    main()
