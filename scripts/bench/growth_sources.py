"""Projects that grow in one way only: in their programs, their source files or their regions."""

from collections.abc import Callable

from coverage_sources import Sources

STEP = "  if (x % 7 > 2) x += 3; else x *= 5;\n"


def function(name: str, steps: int) -> str:
    return f"unsigned {name}(unsigned x) {{\n{STEP * steps}  return x;\n}}\n"


def main_calling(names: list[str]) -> str:
    declarations = "".join(f"unsigned {name}(unsigned);\n" for name in names)
    calls = "".join(f"  {name}(argc);\n" for name in names)
    return f"{declarations}int main(int argc, char** argv) {{\n{calls}}}\n"


def programs(count: int) -> Sources:
    """Each has a main of its own, and all link one library of 2,000 functions."""
    files = {"library.c": "".join(function(f"f{i}", 3) for i in range(2000))}
    files |= {f"test{i}.c": main_calling([f"f{i}"]) for i in range(count)}
    return Sources(files, {f"test{i}": [f"test{i}.c", "library.c"] for i in range(count)}, [])


def source_files(count: int) -> Sources:
    files = {f"include/d{i % 50}/f{i}.h": function(f"f{i}", 5) for i in range(count)}
    includes = "".join(f'#include "{path}"\n' for path in files)
    files["main.c"] = includes + main_calling([f"f{i}" for i in range(0, count, 2)])
    return Sources(files, {"app": ["main.c"]}, [])


def regions(count: int) -> Sources:
    """In ten functions, so that each of them grows."""
    names = [f"f{i}" for i in range(10)]
    text = "".join(function(name, count // 30) for name in names) + main_calling(names)
    return Sources({"main.c": text}, {"app": ["main.c"]}, [])


# With the size of the smaller project.
GROWING: dict[str, tuple[Callable[[int], Sources], int]] = {
    "programs": (programs, 10),
    "source files": (source_files, 1000),
    "regions": (regions, 30_000),
}
