// npm run bench [-- WORKLOAD... --rounds N]. The timing is in Python, which has wait4.
import { join } from "node:path";
import { cacheFolder } from "../setup/conda.ts";
import { ensureLlvmProfdata } from "../setup/llvm.ts";
import { run } from "../setup/process.ts";
import { buildNativeCli, buildNodeCli, NATIVE_CLI, NODE_CLI } from "../setup/products.ts";
import { ensureToolchain } from "../setup/toolchain.ts";

buildNativeCli();
buildNodeCli();
run(ensureToolchain().program("python3"), [
  "scripts/bench/compare.py",
  ...["--peer", ensureLlvmProfdata(), "--native", NATIVE_CLI],
  ...["--node", process.execPath, "--wasm", NODE_CLI],
  ...["--cache", join(cacheFolder, "workloads")],
  ...process.argv.slice(2),
]);
