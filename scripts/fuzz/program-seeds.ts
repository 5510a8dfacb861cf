// Seeds that are programs or parts of them, made with the toolchain's clang and binary tools.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ensureToolchain } from "../setup/toolchain.ts";
import { joined } from "./pieces.ts";

const FOLDER = "build/fuzz/programs";
const SOURCE = `#define POSITIVE(x) ((x) > 0)
static int both(int a, int b) { return POSITIVE(a) && (b || a > 9) ? 1 : 2; }
int start(int a) { while (a--) if (both(a, a)) break; return a; }
`;
const COVERAGE = ["-fprofile-instr-generate", "-fcoverage-mapping", "-fcoverage-mcdc"];
const TARGETS = {
  "elf.o": "x86_64-linux-gnu",
  "big-endian.o": "powerpc-linux-gnu",
  "intel.o": "x86_64-apple-macos11",
  "arm.o": "arm64-apple-macos11",
  "coff.o": "x86_64-windows-msvc",
  "wasm.o": "wasm32-wasi",
};
/** Each writes the file that its key names. None has the runtime, to keep them small. */
const STEPS = {
  "elf.so": "ld.lld -shared --build-id -z max-page-size=16 elf.o -o elf.so",
  "pe.dll":
    "lld-link /dll /noentry /nodefaultlib /force:unresolved /debug:symtab /build-id coff.o /out:pe.dll",
  "linked.wasm": "wasm-ld --no-entry --export-all --allow-undefined wasm.o -o linked.wasm",
  universal:
    "llvm-lipo -create intel.o arm.o -segalign x86_64 8 -segalign arm64 8 -output universal",
  "gnu.a": "llvm-ar rc --format=gnu gnu.a elf.o",
  "bsd.a": "llvm-ar rc --format=darwin bsd.a intel.o",
  "thin.a": "llvm-ar rc --thin thin.a elf.o",
};

const fixture = (name: string) => resolve("e2e/fixtures", name);
const read = (name: string) => readFileSync(resolve(FOLDER, name));

function runTool(name: string, ...args: string[]): void {
  execFileSync(ensureToolchain().program(name), args, { cwd: FOLDER, stdio: "pipe" });
}

function startAfresh(): void {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
}

export function objectSeeds(): Buffer[] {
  startAfresh();
  writeFileSync(join(FOLDER, "a.c"), SOURCE);
  for (const [name, target] of Object.entries(TARGETS)) {
    const flags = [`--target=${target}`, "-fcoverage-compilation-dir=.", ...COVERAGE];
    runTool("clang", "--no-default-config", ...flags, "-c", "a.c", "-o", name);
  }
  for (const step of Object.values(STEPS)) runTool(...(step.split(" ") as [string]));
  return [...Object.keys(TARGETS), ...Object.keys(STEPS)].map(read);
}

export function mappingSeeds(): Buffer[] {
  startAfresh();
  for (const archive of ["public/samples/coverage.tar.gz", "e2e/fixtures/coverage/tally.tar.gz"])
    execFileSync("tar", ["-xzf", archive, "-C", FOLDER]);
  const builds = [
    [fixture("flow.elf"), fixture("flow-a.profraw")],
    ["parcel/build/parcel", "parcel/build/many.profraw"],
    ["tally/build/tally", "tally/build/run.profraw"],
  ] as const;
  return builds.flatMap(([program, run]) => {
    const sections = ["__llvm_covmap", "__llvm_covfun", "__llvm_prf_names"].map((name) => {
      runTool("llvm-objcopy", `--dump-section=${name}=section`, program, "copy");
      return read("section");
    });
    return [joined(read(run), ...sections), joined(Buffer.alloc(0), ...sections)];
  });
}

function binaryCorrelationSeed(): Buffer {
  writeFileSync(join(FOLDER, "a.c"), `${SOURCE}int main(void) { return start(3) < 0; }\n`);
  const flags = ["-fprofile-instr-generate=run", "-mllvm", "-profile-correlate=binary"];
  runTool("clang", ...COVERAGE, ...flags, "-Wl,--build-id", "a.c", "-o", "app");
  execFileSync("./app", { cwd: FOLDER, env: {} });
  runTool("llvm-objcopy", "--only-keep-debug", "--strip-debug", "--strip-unneeded", "app");
  return joined(read("run"), read("app"));
}

export function dwarfSeeds(): Buffer[] {
  startAfresh();
  const inFolder = (name: string) => read(fixture(`correlation/${name}`));
  runTool(
    "llvm-objcopy",
    "--decompress-debug-sections",
    fixture("correlation/zlib.debug"),
    "plain",
  );
  return [
    binaryCorrelationSeed(),
    joined(inFolder("zstd-a.profraw"), read("plain")),
    joined(inFolder("zstd-a.profraw"), inFolder("zlib.debug")),
    joined(...["split-a.profraw", "split.debug", "main.dwo", "machine.dwo"].map(inFolder)),
  ];
}
