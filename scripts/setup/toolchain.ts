import { delimiter, join } from "node:path";
import { condaEnvironment } from "./conda.ts";

const PACKAGES = [
  "emscripten=4.0.9",
  "clangxx=21.1.8",
  "clang-tools=21.1.8",
  "compiler-rt=21.1.8",
  "cmake=4.4.4",
  "ninja=1.13.2",
  "zlib=1.3.2",
  "fmt=12.2.0",
  "cli11=2.7.2",
  "nlohmann_json=3.12.0",
  "unordered_dense=4.8.1",
  "gtest=1.18.0",
];

/** For the static command. bzip2 has its static library in its one package. */
const ARCHIVE_PACKAGES = [
  "libarchive=3.8.9",
  "zstd-static=1.5.7",
  "liblzma-static=5.8.3",
  "bzip2=1.0.8",
];

export interface Toolchain {
  prefix: string;
  emscriptenRoot: string;
  /** The folder with LLVM's header-only demangler. */
  llvmHeaders: string;
  program(name: string): string;
  /** For the C++ tools only: its PATH has conda's own Node, which npm's tools must not pick up. */
  env: NodeJS.ProcessEnv;
}

export function ensureToolchain(): Toolchain {
  const prefix = condaEnvironment("toolchain", PACKAGES);
  // Emscripten's package pins binaryen 117, which fails an optimised link.
  const binaryen = condaEnvironment("binaryen", ["binaryen=121"]);
  // Emscripten has that demangler too, but from LLVM 19, whose printer cannot be stopped.
  const llvm = condaEnvironment("llvm-headers", ["llvmdev=21.1.8"]);
  const archives = condaEnvironment("archives", ARCHIVE_PACKAGES);
  const emscriptenRoot = join(prefix, "lib", "emscripten-4.0.9");
  return {
    prefix,
    emscriptenRoot,
    llvmHeaders: join(llvm, "include"),
    program: (name) => join(prefix, "bin", name),
    env: {
      ...process.env,
      PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter),
      // Searched after the toolchain itself, which lacks their static libraries.
      CMAKE_PREFIX_PATH: archives,
      // Set outright, so that an emsdk in the user's shell is not mixed in.
      EM_CONFIG: join(emscriptenRoot, ".emscripten"),
      EM_CACHE: join(prefix, "emscripten-cache"),
      EM_BINARYEN_ROOT: binaryen,
    },
  };
}
