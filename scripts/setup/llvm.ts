import { dirname, join } from "node:path";
import { condaEnvironment } from "./conda.ts";

/** The path of llvm-profdata 22, whose output proflens matches. Only conformance needs it. */
export function ensureLlvmProfdata(): string {
  return join(condaEnvironment("llvm", ["llvm-tools=22.1.2"]), "bin", "llvm-profdata");
}

export const ensureLlvmCov = () => join(dirname(ensureLlvmProfdata()), "llvm-cov");
