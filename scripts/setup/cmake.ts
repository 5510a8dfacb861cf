// The flavours are the presets of CMakePresets.json. This adds only where the pinned tools are.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { announce, run, ScriptError } from "./process.ts";
import { ensureToolchain } from "./toolchain.ts";
import { ensureZlibPort } from "./zlib-port.ts";

const PRESETS = readFileSync(new URL("../../CMakePresets.json", import.meta.url), "utf8");

function checkFlavour(flavour: string): void {
  const presets: { name: string; hidden?: boolean }[] = JSON.parse(PRESETS).configurePresets;
  const names = presets.filter(({ hidden }) => !hidden).map(({ name }) => name);
  if (!names.includes(flavour)) {
    throw new ScriptError(`there is no flavour "${flavour}": choose from ${names.join(", ")}`);
  }
}

/** Configures build/FLAVOUR, afresh if the toolchain or the presets have changed. */
export function configure(flavour: string): string {
  checkFlavour(flavour);
  const toolchain = ensureToolchain();
  if (flavour === "wasm") ensureZlibPort(toolchain);
  const folder = join("build", flavour);
  const settings = [
    `--preset=${flavour}`,
    `-DCMAKE_PREFIX_PATH=${toolchain.prefix}`,
    `-DPROFLENS_llvm_INCLUDE_DIR=${toolchain.llvmHeaders}`,
    flavour === "wasm"
      ? `--toolchain=${join(toolchain.emscriptenRoot, "cmake/Modules/Platform/Emscripten.cmake")}`
      : `-DCMAKE_CXX_COMPILER=${toolchain.program("clang++")}`,
  ];
  const stamp = join(folder, "settings.txt");
  const stamped = [...settings, PRESETS].join("\n");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== stamped) {
    announce(`Configuring ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    run(toolchain.program("cmake"), [...settings, "--log-level=WARNING"], { env: toolchain.env });
    writeFileSync(stamp, stamped);
  }
  return folder;
}

/** The folders that tell clangd and clang-tidy how cpp/wasm is compiled, and how the rest is. */
export function configureForAnalysis(): { native: string; wasm: string } {
  const native = configure("lint");
  // Inside the other folder, so that it goes when that does.
  const wasm = join(native, "wasm");
  const file = join(wasm, "compile_flags.txt");
  if (!existsSync(file)) {
    // The wasm build's own commands have flags that only em++ knows.
    const { program, env } = ensureToolchain();
    const flags = execFileSync(program("em++"), ["--cflags"], { env, encoding: "utf8" });
    const headers = [`-I${resolve("cpp")}`, `-isystem${resolve(native, "header-libraries")}`];
    mkdirSync(wasm, { recursive: true });
    writeFileSync(
      file,
      ["-xc++", "-std=c++23", ...headers, ...flags.trim().split(/\s+/)].join("\n"),
    );
  }
  return { native, wasm };
}

/** Builds the named targets, or all, and returns the folder that holds them. */
export function compile(flavour: string, ...targets: string[]): string {
  const folder = configure(flavour);
  configureForAnalysis();
  const { program, env } = ensureToolchain();
  const isFirst = !existsSync(join(folder, ".ninja_deps"));
  announce(
    `Compiling ${targets.join(" and ") || "everything"} in ${folder}` +
      (isFirst ? ". A first build takes some minutes; later ones compile only what changed" : ""),
  );
  run(program("ninja"), ["-C", folder, "-j", String(availableParallelism()), ...targets], { env });
  return folder;
}
