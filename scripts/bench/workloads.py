"""Seeded benchmark workloads of raw version 10 .profraw files.

The distributions follow GoogleTest and its samples as built by Clang 22.
docs/benchmark.md describes them.
"""

import hashlib
import shutil
import struct
import sys
import zlib
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

MAGIC, VERSION, IR_FLAG, MASK = 0xFF6C70726F667281, 10, 1 << 56, (1 << 64) - 1
RECORD = struct.Struct("<QQqQQQI3HxxI")
TEXT_SIZE = 1 << 30  # Offsets from here up lie in a shared library, which moves on its own.
WORDS = """Test Info Result Param Value Node Tree Map List Buffer Stream File Path Port Event
Listener Impl Base Factory Matcher Printer Type Name Count Index Range Filter Thread Lock Cache
Entry Table Parse Write Read Get Set Add Find Make Run Init Reset Format Check Visit""".split()
STRING = "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"
WRAPPERS = [
    "St6vectorI{}SaIS2_EE",
    "St12_Vector_baseI{}SaIS2_EE",
    "St15__new_allocatorI{}E",
    "St10unique_ptrI{}St14default_deleteIS2_EE",
    "St10_Head_baseILm0EP{}Lb0EE",
    f"St8_Rb_treeI{STRING}St4pairIKS5_{{}}ESt10_Select1stIS9_ESt4lessIS5_ESaIS9_EE",
]
PARAMETERS = ["v"] * 12 + ["i", "m", "b", "PKc", "PKci", "RKS1_", "OS2_", "PS1_m", f"RK{STRING}"]


def weighted(table: dict[int, int]) -> list[int]:
    """Expand {value: weight} into a list to draw from uniformly."""
    return [value for value, weight in table.items() for _ in range(weight)]


OBJECT_SIZES = [2, 3, 8, 12, 20, 25, 30, 40, 50, 55, 60, 65, 70, 80, 90, 110, 140, 180, 620]
FRONT_END_COUNTERS = weighted({1: 650, 2: 118, 3: 74, 4: 28, 5: 30, 6: 16, 8: 40, 13: 32, 30: 12})
IR_COUNTERS = weighted(
    {1: 267, 2: 140, 3: 135, 4: 69, 5: 95, 7: 78, 13: 100, 26: 70, 55: 35, 130: 10, 547: 1}
)
CALL_SITES = weighted({0: 810, 1: 70, 2: 45, 4: 45, 9: 22, 18: 8})
SIZE_SITES = weighted({0: 893, 1: 65, 2: 22, 5: 17, 41: 3})
VALUES_PER_SITE = weighted({0: 20, 1: 70, 2: 5, 4: 3, 9: 1, 24: 1})


class Function(NamedTuple):
    name: bytes
    name_hash: int
    structure_hash: int
    idle: bytes  # The counters of a run that never calls it.
    busy: list[bytes]  # Counters to choose from when a run does; empty if none ever does.
    sites: tuple[int, int]  # Indirect call sites, memory operation size sites.


@dataclass
class Object:
    functions: list[Function]
    names: bytes  # One compressed block.


def uleb128(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + uleb128(value >> 7)


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 8)


def identifier(rng: Random, words: int, suffix: str = "") -> str:
    text = "".join(rng.choices(WORDS, k=words)) + suffix
    return f"{len(text)}{text}"


def mangled_names(rng: Random, count: int) -> Iterator[bytes]:
    """Yield distinct Itanium-style names that repeat themselves as one object file's do."""
    space = identifier(rng, 1, f"{rng.getrandbits(40):x}").lower()
    methods = ["C2", "D2"] + [identifier(rng, rng.randint(1, 3)) for _ in range(6 + count // 2)]
    seen: set[str] = set()
    while len(seen) < count:
        scope, prefix, kind = space + identifier(rng, 2), "", rng.random()
        if kind < 0.18:
            scope, prefix = "12_GLOBAL__N_1" + identifier(rng, 2), f"{space[2:]}.cc;"
        elif kind < 0.60:
            scope = rng.choice(WRAPPERS).format(f"N{scope}E")
            while rng.random() < 0.25:
                scope = rng.choice(WRAPPERS).format(scope)
        for method in rng.sample(methods, rng.randint(2, 7)):
            name = f"{prefix}_ZN{scope}{method}E{rng.choice(PARAMETERS)}"
            if name not in seen and len(seen) < count:
                seen.add(name)
                yield name.encode()


def make_function(rng: Random, name: bytes, ir: bool) -> Function:
    size = rng.choice(IR_COUNTERS if ir else FRONT_END_COUNTERS)
    busy = []
    if rng.random() < (0.36 if ir else 0.46):
        calls = min(int(rng.paretovariate(0.65)), 10**9)
        taken = 0.22 if ir else 0.75
        shape = [calls] + [rng.randint(1, calls) * (rng.random() < taken) for _ in range(size - 1)]
        busy = [struct.pack(f"<{size}Q", *[n * scale for n in shape]) for scale in (1, 2, 5)]
    structure_hash = rng.getrandbits(60) if ir or size > 1 else rng.choice((0, 24))
    sites = (rng.choice(CALL_SITES), rng.choice(SIZE_SITES)) if ir else (0, 0)
    name_hash = int.from_bytes(hashlib.md5(name, usedforsecurity=False).digest()[:8], "little")
    return Function(name, name_hash, structure_hash, bytes(8 * size), busy, sites)


def make_objects(rng: Random, count: int, ir: bool) -> list[Object]:
    """Make object files that hold `count` functions between them."""
    objects: list[Object] = []
    while count:
        size = min(rng.choice(OBJECT_SIZES), count)
        count -= size
        functions = [make_function(rng, name, ir) for name in mangled_names(rng, size)]
        # The linker keeps one record of an inline function, but every object's copy of its name.
        inline = rng.choice(objects).functions[: size // 3] if objects else []
        text = b"\x01".join(function.name for function in functions + inline)
        packed = zlib.compress(text, 9)
        objects.append(Object(functions, uleb128(len(text)) + uleb128(len(packed)) + packed))
    return objects


class Binary:
    """A linked program: what all of its runs share."""

    def __init__(self, rng: Random, objects: list[Object], ir: bool) -> None:
        self.ir = ir
        self.build_id = padded(struct.pack("<Q", 20) + rng.randbytes(20))
        self.names = b"".join(item.names for item in objects)
        self.functions = [function for item in objects for function in item.functions]
        self.counter_bytes = sum(len(function.idle) for function in self.functions)
        self.addresses = [
            4096 + 256 * index + TEXT_SIZE * (rng.random() < 0.001)
            if ir and rng.random() < 0.94
            else 0
            for index in range(len(self.functions))
        ]
        callees = [address for address in self.addresses if address]
        self.targets = {
            index: self.choose_targets(rng, function, callees)
            for index, function in enumerate(self.functions)
            if any(function.sites)
        }
        records, relative = [], -self.counter_bytes
        for function in self.functions:
            records.append(
                RECORD.pack(
                    function.name_hash,
                    function.structure_hash,
                    relative,
                    0,
                    0,
                    0,
                    len(function.idle) // 8,
                    *function.sites,
                    0,
                    0,
                )
            )
            relative += len(function.idle) - RECORD.size
        self.records = b"".join(records)

    @staticmethod
    def choose_targets(rng: Random, function: Function, callees: list[int]) -> list[list[int]]:
        """List the values that each site can see: callee offsets first, then sizes."""
        calls, sizes = function.sites
        targets = [rng.sample(callees, rng.choice(VALUES_PER_SITE)) for _ in range(calls)]
        for site in targets:
            if site and rng.random() < 0.03:
                site[0] = TEXT_SIZE  # An uninstrumented callee.
        return targets + [rng.sample(range(33), rng.choice(VALUES_PER_SITE)) for _ in range(sizes)]

    def value_data(
        self, rng: Random, index: int, called: bool, load: Callable[[int], int]
    ) -> bytes:
        """Serialise one function's value profile; `load` turns an offset into an address."""
        calls, targets = self.functions[index].sites[0], self.targets[index]
        records = []
        for kind, sites in enumerate((targets[:calls], targets[calls:])):
            if sites:
                seen = [
                    [v if kind else load(v) for v in site if called and rng.random() < 0.9]
                    for site in sites
                ]
                head = padded(struct.pack("<II", kind, len(sites)) + bytes(map(len, seen)))
                records.append(
                    head
                    + b"".join(
                        struct.pack("<QQ", value, int(rng.paretovariate(0.65)) % 10**9 + 1)
                        for site in seen
                        for value in site
                    )
                )
        body = b"".join(records)
        return struct.pack("<II", 8 + len(body), len(records)) + body

    def run(self, rng: Random, reach: float) -> bytes:
        """Profile one run, at fresh load addresses, calling `reach` of the live functions."""
        base, library = ((region << 40) + (rng.getrandbits(28) << 12) for region in (0x55, 0x7E))

        def load(offset: int) -> int:
            return offset and offset + (base if offset < TEXT_SIZE else library)

        counters = [
            rng.choice(f.busy) if f.busy and rng.random() < reach else f.idle
            for f in self.functions
        ]
        words = array("Q", self.records)
        if self.ir:
            words[4::8] = array("Q", map(load, self.addresses))
            for index in self.targets:
                words[8 * index + 5] = base + 2 * TEXT_SIZE + 64 * index
        values = [
            self.value_data(rng, index, counters[index] != self.functions[index].idle, load)
            for index in self.targets
        ]
        header = struct.pack(
            "<16Q",
            MAGIC,
            VERSION | IR_FLAG * self.ir,
            len(self.build_id),
            len(self.functions),
            0,
            self.counter_bytes // 8,
            0,
            0,
            0,
            len(self.names),
            -self.counter_bytes & MASK,
            -(base + 3 * TEXT_SIZE) & MASK,
            base + TEXT_SIZE,
            0,
            0,
            2,
        )
        return b"".join([header, self.build_id, words, *counters, padded(self.names), *values])


class Workload(NamedTuple):
    files: int
    functions: int  # In each binary.
    binaries: int = 1
    ir: bool = False
    reach: float = 0.95


WORKLOADS = {
    "ci": Workload(files=200, functions=50_000, reach=0.25),
    "pgo": Workload(files=16, functions=200_000, ir=True),
    "mixed": Workload(files=60, functions=20_000, binaries=30),
    "huge": Workload(files=1, functions=1_000_000),
    "tiny": Workload(files=5_000, functions=200),
    "tenth": Workload(files=1, functions=100_000),
}


def make_binaries(rng: Random, workload: Workload) -> Iterator[Binary]:
    """Link each binary from its own objects and, if there are several, most of one library."""
    library_size = workload.functions * 5 // 9 if workload.binaries > 1 else 0
    library = make_objects(rng, library_size, workload.ir)
    for _ in range(workload.binaries):
        objects = [item for item in library if rng.random() < 0.9]
        own = workload.functions - sum(len(item.functions) for item in objects)
        objects += make_objects(rng, own, workload.ir)
        rng.shuffle(objects)
        yield Binary(rng, objects, workload.ir)


def write_workload(name: str, folder: Path) -> None:
    workload, rng = WORKLOADS[name], Random(name)
    binaries = list(make_binaries(rng, workload))
    folder.mkdir(parents=True, exist_ok=True)
    for index in range(workload.files):
        profile = binaries[index % len(binaries)].run(rng, workload.reach)
        (folder / f"{name}-{index:04}.profraw").write_bytes(profile)


def cached(name: str, cache: Path, write: Callable[[str, Path], None]) -> Path:
    folder = cache / name
    if not folder.exists():
        print(f"Writing the workload {name} to {folder}", file=sys.stderr)
        unfinished = cache / f"{name}.unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        write(name, unfinished)
        unfinished.rename(folder)
    return folder


def inputs_of(name: str, cache: Path) -> Path:
    return cached(name, cache, write_workload)
