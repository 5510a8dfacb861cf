"""The sources of the coverage workloads, which docs/benchmark.md describes.

They include no system header, so they depend on the seed alone.
"""

from typing import NamedTuple

from coverage_functions import GLOBALS, LARGE, MEDIUM, SMALL, WORDS, Writer

SEED = 1
# Its path, its class template, the methods of that, and its inline functions.
Header = tuple[str, str, list[str], list[str]]


class Sources(NamedTuple):
    files: dict[str, str]
    programs: dict[str, list[str]]
    flags: list[str]


def write_headers(writer: Writer, files: dict[str, str], count: int) -> list[Header]:
    headers = []
    for _ in range(count):
        path, template = f"include/{writer.random.choice(WORDS)}/{writer.name()}.h", writer.name(3)
        methods, inlines = [writer.name() for _ in range(8)], [writer.name(3) for _ in range(14)]
        files[path] = "\n".join(
            [
                '#pragma once\n#include "macros.h"\nnamespace project::detail {\n',
                *(writer.function(f"inline unsigned {name}", SMALL) for name in inlines),
                f"template <class Key, class Value> struct {template} {{",
                *(writer.function(f"static unsigned {name}", SMALL) for name in methods),
                "static unsigned all(unsigned x, unsigned y) {",
                *(
                    f"  if (y % 11 > {index}) y += {name}(x, y);"
                    for index, name in enumerate(methods)
                ),
                "  return y;\n}\n};\n}\n",
            ]
        )
        headers.append((path, template, methods, inlines))
    return headers


def write_module(
    writer: Writer, files: dict[str, str], headers: list[Header], folder: str, functions: int
) -> tuple[str, str]:
    """Writes one C++ source. Returns its path and the function that calls the others."""
    random, entry = writer.random, writer.name()
    # A few headers are in nearly every object, as a standard library's are.
    included = headers[:8] + random.sample(headers[8:], 22)
    local, names, parts = writer.name(), [writer.name(3) for _ in range(functions)], []
    for name in names:
        calls = []
        for _ in range(random.choice([0, 1, 1, 2])):
            (_, template, methods, inlines), (_, inner, _, _) = (
                random.choice(included),
                random.choice(included),
            )
            key = random.choice(
                ["int", "const char *", f"{inner}<long, char>", local, f"{inner}<{local}, int>"]
            )
            value = random.choice(["bool", "double", f"{inner}<int, {inner}<char, char>>"])
            method = random.choice(["all", "all", *methods[:2]])
            calls += [
                f"r += {template}<{key}, {value}>::{method}(x, r);",
                f"r ^= {random.choice(inlines[:5])}(r, x);",
            ]
        parts.append(
            writer.function(
                f"{random.choice(['static ', '', ''])}unsigned {name}", MEDIUM, tuple(calls)
            )
        )
    calls = [
        f"  if ({'x % 3' if random.random() < 0.6 else 'verbosity'}) y += {name}(x, y);"
        for name in names
    ]
    path = f"{folder}/{entry}.cpp"
    files[path] = "\n".join(
        [
            *(f'#include "{header[0].removeprefix("include/")}"' for header in included),
            f"namespace project::{random.choice(WORDS)}_module {{",
            f"using namespace detail;\nstruct {local};\n",
            *parts,
            f'extern "C" unsigned {entry}(unsigned x, unsigned y) {{',
            *calls,
            "  return y;\n}\n}\n",
        ]
    )
    return path, entry


def main_source(entries: list[str], linkage: str, rounds: int) -> str:
    return "\n".join(
        [
            GLOBALS,
            *(f"{linkage}unsigned {entry}(unsigned, unsigned);" for entry in entries),
            "int main(void) {\n  unsigned x = 1, y = 2;",
            f"  for (int i = 0; i < {rounds}; ++i) {{",
            "    x = x * 1664525u + 1013904223u;",
            *(f"    y += {entry}(x >> 8, y);" for entry in entries),
            "  }\n  return 0;\n}\n",
        ]
    )


def big() -> Sources:
    writer = Writer(SEED, [1] * 8 + [2, 2, 3], 0.2)
    files: dict[str, str] = {}
    headers = write_headers(writer, files, 900)
    modules = [
        write_module(writer, files, headers, f"lib/{writer.random.choice(WORDS)}", 40)
        for _ in range(400)
    ]
    files["main.cpp"] = main_source([entry for _, entry in modules], 'extern "C" ', 20)
    return Sources(files, {"big": ["main.cpp", *(path for path, _ in modules)]}, [])


def suite() -> Sources:
    writer = Writer(SEED, [1] * 8 + [2, 2, 3], 0.1)
    files: dict[str, str] = {}
    programs = {}
    headers = write_headers(writer, files, 200)
    shared = [write_module(writer, files, headers, "lib", 40) for _ in range(80)]
    for index in range(60):
        linked = [module for module in shared if writer.random.random() < 0.85]
        own = write_module(writer, files, headers, "tests", 12)
        called = [own, *writer.random.sample(linked, len(linked) // 8)]
        files[f"tests/main{index}.cpp"] = main_source(
            [entry for _, entry in called], 'extern "C" ', 5
        )
        programs[f"test{index:02}"] = [
            f"tests/main{index}.cpp",
            own[0],
            *(path for path, _ in linked),
        ]
    return Sources(files, programs, [])


def logic() -> Sources:
    writer = Writer(SEED, [1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 9], 0.45)
    files: dict[str, str] = {}
    entries = []
    for _ in range(150):
        entry, names = writer.name(), [writer.name() for _ in range(40)]
        calls = [
            f"  if ({'x % 5' if writer.random.random() < 0.8 else 'verbosity'}) y += {name}(x, y);"
            for name in names
        ]
        files[f"lib/{entry}.c"] = "\n".join(
            [
                '#include "macros.h"\n',
                *(writer.function(f"static unsigned {name}", LARGE) for name in names),
                f"unsigned {entry}(unsigned x, unsigned y) {{",
                *calls,
                "  return y;\n}\n",
            ]
        )
        entries.append(entry)
    files["main.c"] = main_source(entries, "", 60)
    return Sources(files, {"logic": list(files)}, ["-fcoverage-mcdc"])


WORKLOADS = {"big": big, "suite": suite, "logic": logic}
