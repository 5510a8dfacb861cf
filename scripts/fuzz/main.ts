// npm run fuzz [-- TARGET... --minutes N]: libFuzzer under AddressSanitizer and UBSan. Without
// --minutes it replays the finds in cpp/fuzz/finds/ and makes a short seeded run, as CI does.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { parseArgs } from "node:util";
import { compile } from "../setup/cmake.ts";
import { ScriptError } from "../setup/process.ts";
import { buildNativeCli } from "../setup/products.ts";
import { SEEDS } from "./seeds.ts";

const SHORT_RUNS = 1500;
const FINDS = "cpp/fuzz/finds";
/** Their seeds are whole files with debug info, or reports, and would be cut at the usual length. */
const WITH_LONG_INPUTS = ["dwarf", "stored_coverage"];

const { values, positionals } = parseArgs({
  options: { minutes: { type: "string" } },
  allowPositionals: true,
});
buildNativeCli();
const folder = compile("fuzz", "fuzzers");
const targets =
  positionals.length > 0
    ? positionals
    : readdirSync("cpp/fuzz/targets").map((file) => parse(file).name);
for (const target of targets) {
  const seeds = SEEDS[target]?.();
  if (!seeds) throw new ScriptError(`scripts/fuzz/seeds.ts has no seeds for "${target}"`);
  // A long run goes on from the corpus of the last one.
  const corpus = join(folder, values.minutes ? "corpus" : "short", target);
  if (!values.minutes) rmSync(corpus, { recursive: true, force: true });
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of seeds.entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  const length = values.minutes
    ? [`-max_total_time=${60 * Number(values.minutes)}`]
    : [`-runs=${SHORT_RUNS}`, "-seed=1"];
  const options = [
    ...length,
    `-max_len=${WITH_LONG_INPUTS.includes(target) ? 32768 : 16384}`,
    "-timeout=60",
    `-artifact_prefix=${folder}/${target}-`,
  ];
  const { status, stderr } = spawnSync(
    join(folder, `fuzz_${target}`),
    [...options, corpus, FINDS],
    { encoding: "utf8", maxBuffer: 2 ** 28 },
  );
  if (status !== 0)
    throw new ScriptError(
      `${stderr.slice(-6000)}\nthe ${target} target failed: mend it, and keep its input in ${FINDS}/`,
    );
  console.log(`${target}: ${stderr.trim().split("\n").at(-1)}`);
}
