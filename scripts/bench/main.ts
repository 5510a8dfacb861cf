// npm run bench [-- --only PART] [WORKLOAD... --rounds N]. Commands are
// timed in Python, which has wait4. The further arguments are for the first two parts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { cacheFolder, condaEnvironment } from "../setup/conda.ts";
import { ensureClang, ensureLlvmProfdata } from "../setup/llvm.ts";
import { ScriptError } from "../setup/process.ts";
import { buildEverything, buildNativeCli, NATIVE_CLI, NODE_CLI } from "../setup/products.ts";
import { ensureToolchain } from "../setup/toolchain.ts";
import { benchmarkBrowser } from "./browser.ts";
import { benchmarkCoverageInBrowser } from "./browser-coverage.ts";
import { setbacks } from "./published.ts";
import { print, printed } from "./timing.ts";

const { values, positionals } = parseArgs({
  options: { only: { type: "string" }, rounds: { type: "string", default: "2" } },
  allowPositionals: true,
});
if (["coverage", "samples", "waits", "growth"].includes(values.only ?? "")) buildNativeCli();
else await buildEverything();
const peer = ensureLlvmProfdata();
const workloads = join(cacheFolder, "workloads");
const gnuTime = join(condaEnvironment("time", ["time=1.10"]), "bin");
process.env.PATH = `${gnuTime}${delimiter}${process.env.PATH}`;

async function python(script: string, ...args: string[]): Promise<boolean> {
  const common = ["--native", NATIVE_CLI, "--cache", workloads];
  const child = spawn(
    ensureToolchain().program("python3"),
    [`scripts/bench/${script}`, ...common, ...args],
    { stdio: ["ignore", "pipe", "inherit"] },
  );
  createInterface(child.stdout).on("line", print);
  const [status] = await once(child, "close");
  return status === 0;
}

/** With no rounds, it only writes the workloads. */
const compare = (rounds: string) =>
  python(
    "compare.py",
    ...["--peer", peer, "--node", process.execPath, "--wasm", NODE_CLI, "--rounds", rounds],
    ...positionals,
  );

const compareCoverage = (rounds: string, ...names: string[]) =>
  python("compare_coverage.py", "--llvm", ensureClang(), "--rounds", rounds, ...names);

/** Each tells whether it ran as it should. */
const PARTS: Record<string, () => Promise<boolean>> = {
  command: () => compare(values.rounds),
  coverage: () => compareCoverage(values.rounds, ...positionals),
  samples: () => python("compare_samples.py", "--peer", peer, "--rounds", values.rounds),
  waits: () => python("waits.py"),
  growth: () => python("growth.py", "--llvm", ensureClang()),
  browser: async () => (await compare("0")) && benchmarkBrowser(peer, workloads),
  "browser-coverage": async () =>
    (await compareCoverage("0", "big")) &&
    benchmarkCoverageInBrowser(join(ensureClang(), "llvm-cov"), join(workloads, "big")),
};

const only = values.only ?? (positionals.length > 0 ? "command" : undefined);
for (const name of only ? [only] : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new ScriptError(`--only takes one of ${Object.keys(PARTS).join(", ")}`);
  if (!(await part())) process.exitCode = 1;
}
const worse = setbacks(printed.join("\n"), readFileSync("docs/benchmark.md", "utf8"));
if (worse.length > 0) throw new ScriptError(`well below docs/benchmark.md:\n${worse.join("\n")}`);
