import { dirname, join } from "node:path";
import { condaEnvironment } from "./conda.ts";

/** The path of llvm-profdata 22, whose output proflens matches. Only conformance needs it. */
export function ensureLlvmProfdata(): string {
  return join(condaEnvironment("llvm", ["llvm-tools=22.1.2"]), "bin", "llvm-profdata");
}

export const ensureLlvmCov = () => join(dirname(ensureLlvmProfdata()), "llvm-cov");

/** The folder with clang and clang++ 22, and with the llvm-cov and llvm-profdata that go with them. */
export function ensureClang(): string {
  const packages = ["clangxx", "compiler-rt", "llvm-tools"].map((name) => `${name}=22.1.0`);
  return join(condaEnvironment("clangxx-22", packages), "bin");
}

/** The folder with cargo, rustc and cargo-llvm-cov, which use the same LLVM. */
export const ensureRust = () =>
  join(condaEnvironment("rust", ["rust=1.95.0", "cargo-llvm-cov=0.8.5"]), "bin");
