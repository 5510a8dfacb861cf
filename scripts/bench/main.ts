// npm run bench [-- --only command|browser] [WORKLOAD... --rounds N]. The command's part is timed
// in Python, which has wait4, and the further arguments are for it.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cacheFolder } from "../setup/conda.ts";
import { ensureLlvmProfdata } from "../setup/llvm.ts";
import { succeeds } from "../setup/process.ts";
import { buildEverything, NATIVE_CLI, NODE_CLI } from "../setup/products.ts";
import { ensureToolchain } from "../setup/toolchain.ts";
import { benchmarkBrowser } from "./browser.ts";

const { values, positionals } = parseArgs({
  options: { only: { type: "string" }, rounds: { type: "string", default: "2" } },
  allowPositionals: true,
});
await buildEverything();
const peer = ensureLlvmProfdata();
const workloads = join(cacheFolder, "workloads");
const commandMeetsGoals = succeeds(ensureToolchain().program("python3"), [
  "scripts/bench/compare.py",
  ...["--peer", peer, "--native", NATIVE_CLI, "--node", process.execPath, "--wasm", NODE_CLI],
  ...["--cache", workloads, "--rounds", values.only === "browser" ? "0" : values.rounds],
  ...positionals,
]);
const missed =
  values.only === "command" || positionals.length > 0
    ? []
    : await benchmarkBrowser(peer, workloads);
if (missed.length > 0) console.error(`\nGoals missed:\n${missed.join("\n")}`);
if (!commandMeetsGoals || missed.length > 0) process.exitCode = 1;
