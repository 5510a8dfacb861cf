"""Compiles and runs a coverage workload. Its folder gets src/, bin/, raw/ and all.profdata."""

import os
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from coverage_functions import MACROS
from coverage_sources import Sources
from workloads import cached

INSTRUMENT = ["-fprofile-instr-generate", "-fcoverage-mapping", "-fcoverage-compilation-dir=."]


def write_workload(project: Sources, folder: Path, llvm: Path) -> None:
    files, programs, flags = project

    def run(tool: Path, *arguments: str, **environment: str) -> None:
        subprocess.run([tool, *arguments], cwd=folder, env=os.environ | environment, check=True)

    def compile_source(path: str) -> None:
        standard = "-std=c++17" if path.endswith(".cpp") else "-std=c11"
        common = [standard, "-O0", "-w", "-fno-exceptions", *INSTRUMENT, *flags, "-Isrc/include"]
        run(llvm / "clang", *common, "-c", f"src/{path}", "-o", f"src/{path}.o")

    def link_and_run(program: str) -> None:
        objects = [f"src/{path}.o" for path in programs[program]]
        run(llvm / "clang", INSTRUMENT[0], "-Wl,--build-id", *objects, "-o", f"bin/{program}")
        run(folder / "bin" / program, LLVM_PROFILE_FILE=f"raw/{program}.profraw")

    for path, text in {**files, "include/macros.h": MACROS}.items():
        (folder / "src" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "src" / path).write_text(text)
    (folder / "bin").mkdir()
    sources = sorted({path for paths in programs.values() for path in paths})
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_source, sources))
        list(pool.map(link_and_run, programs))
    for path in sources:
        (folder / "src" / f"{path}.o").unlink()
    run(llvm / "llvm-profdata", "merge", "-sparse", "raw", "-o", "all.profdata")


def folder_of(name: str, project: Callable[[], Sources], cache: Path, llvm: Path) -> Path:
    return cached(name, cache, lambda _, folder: write_workload(project(), folder, llvm))
