// npm run bench [-- --only PART] [WORKLOAD... --rounds N]. Commands are
// timed in Python, which has wait4. The further arguments are for the first two parts.
import { delimiter, join } from "node:path";
import { parseArgs } from "node:util";
import { cacheFolder, condaEnvironment } from "../setup/conda.ts";
import { ensureClang, ensureLlvmProfdata } from "../setup/llvm.ts";
import { ScriptError, succeeds } from "../setup/process.ts";
import { buildEverything, buildNativeCli, NATIVE_CLI, NODE_CLI } from "../setup/products.ts";
import { ensureToolchain } from "../setup/toolchain.ts";
import { benchmarkBrowser } from "./browser.ts";
import { benchmarkCoverageInBrowser } from "./browser-coverage.ts";

const { values, positionals } = parseArgs({
  options: { only: { type: "string" }, rounds: { type: "string", default: "2" } },
  allowPositionals: true,
});
if (values.only === "coverage" || values.only === "samples") buildNativeCli();
else await buildEverything();
const peer = ensureLlvmProfdata();
const workloads = join(cacheFolder, "workloads");
const gnuTime = join(condaEnvironment("time", ["time=1.10"]), "bin");
process.env.PATH = `${gnuTime}${delimiter}${process.env.PATH}`;

const python = (script: string, ...args: string[]) =>
  succeeds(ensureToolchain().program("python3"), [
    `scripts/bench/${script}`,
    ...["--native", NATIVE_CLI, "--cache", workloads, ...args],
  ]);

/** With no rounds, it only writes the workloads. */
const compare = (rounds: string) =>
  python(
    "compare.py",
    ...["--peer", peer, "--node", process.execPath, "--wasm", NODE_CLI, "--rounds", rounds],
    ...positionals,
  );

const compareCoverage = (rounds: string, ...names: string[]) =>
  python("compare_coverage.py", "--llvm", ensureClang(), "--rounds", rounds, ...names);

/** Each tells whether its goals are met. */
const PARTS: Record<string, () => boolean | Promise<boolean>> = {
  command: () => compare(values.rounds),
  coverage: () => compareCoverage(values.rounds, ...positionals),
  samples: () => python("compare_samples.py", "--peer", peer, "--rounds", values.rounds),
  growth: () => python("growth.py"),
  browser: () => compare("0") && benchmarkBrowser(peer, workloads),
  "browser-coverage": () =>
    compareCoverage("0", "big") &&
    benchmarkCoverageInBrowser(join(ensureClang(), "llvm-cov"), join(workloads, "big")),
};

const only = values.only ?? (positionals.length > 0 ? "command" : undefined);
for (const name of only ? [only] : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new ScriptError(`--only takes one of ${Object.keys(PARTS).join(", ")}`);
  if (!(await part())) process.exitCode = 1;
}
