import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { run } from "./process.ts";
import { ensureToolchain, type Toolchain } from "./toolchain.ts";
import { ensureZlibPort } from "./zlib-port.ts";

const nativeCompiler = ({ program }: Toolchain) => `-DCMAKE_CXX_COMPILER=${program("clang++")}`;

const FLAVOURS = {
  native: (toolchain: Toolchain) => [
    nativeCompiler(toolchain),
    "-DCMAKE_BUILD_TYPE=Release",
    `-DPROFLENS_STATIC=${process.platform === "linux" ? "ON" : "OFF"}`,
  ],
  sanitized: (toolchain: Toolchain) => [
    nativeCompiler(toolchain),
    "-DCMAKE_BUILD_TYPE=None",
    "-DPROFLENS_TESTS=ON",
    "-DPROFLENS_SANITIZE=ON",
  ],
  fuzz: (toolchain: Toolchain) => [
    nativeCompiler(toolchain),
    "-DCMAKE_BUILD_TYPE=None",
    "-DCMAKE_CXX_FLAGS=-O1",
    "-DPROFLENS_FUZZ=ON",
    "-DPROFLENS_SANITIZE=ON",
  ],
  // Never built: it only tells clang-tidy, which is of another release, how each file is compiled.
  lint: (toolchain: Toolchain) => [
    nativeCompiler(toolchain),
    "-DCMAKE_BUILD_TYPE=None",
    "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON",
    "-DPROFLENS_TESTS=ON",
    "-DPROFLENS_FUZZ=ON",
  ],
  wasm: ({ emscriptenRoot }: Toolchain) => [
    `-DCMAKE_TOOLCHAIN_FILE=${join(emscriptenRoot, "cmake/Modules/Platform/Emscripten.cmake")}`,
    "-DCMAKE_BUILD_TYPE=Release",
  ],
};

export type Flavour = keyof typeof FLAVOURS;

/** Configures build/FLAVOUR, afresh if the toolchain or the settings have changed. */
export function configure(flavour: Flavour): string {
  const toolchain = ensureToolchain();
  if (flavour === "wasm") ensureZlibPort(toolchain);
  const folder = join("build", flavour);
  const settings = [
    ...["-S", ".", "-B", folder, "-G", "Ninja"],
    `-DCMAKE_PREFIX_PATH=${toolchain.prefix}`,
    `-DPROFLENS_llvm_INCLUDE_DIR=${toolchain.llvmHeaders}`,
    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON",
    ...FLAVOURS[flavour](toolchain),
  ];
  const stamp = join(folder, "settings.txt");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== settings.join("\n")) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    run(toolchain.program("cmake"), settings, { env: toolchain.env });
    writeFileSync(stamp, settings.join("\n"));
  }
  return folder;
}

/** Builds the named targets, or all, and returns the folder that holds them. */
export function compile(flavour: Flavour, ...targets: string[]): string {
  const folder = configure(flavour);
  const { program, env } = ensureToolchain();
  run(program("ninja"), ["-C", folder, "-j", String(availableParallelism()), ...targets], { env });
  return folder;
}
