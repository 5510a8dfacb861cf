// npm run fuzz [-- TARGET... --minutes N]: libFuzzer under AddressSanitizer and UBSan. Without
// --minutes it replays the finds in cpp/fuzz/finds/ and makes a short seeded run, as CI does.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { parseArgs } from "node:util";
import { inflateSync } from "node:zlib";
import { fixtureProfiles, fixturesIn } from "./fixtures.ts";
import { compile } from "./setup/cmake.ts";
import { ScriptError } from "./setup/process.ts";
import { buildNativeCli, NATIVE_CLI } from "./setup/products.ts";

const SHORT_RUNS = 1500;
const FINDS = "cpp/fuzz/finds";

function linkSeeds(path: string): Buffer[] {
  const { stdout } = spawnSync(
    NATIVE_CLI,
    ["check", "--llvm=17", "--link=http://a/", "--link-names", path, "-"],
    {
      input: readFileSync(path).subarray(0, 900),
    },
  );
  const link = stdout.toString().trim().split("\n").at(-1) ?? "";
  const packed = Buffer.from(link.split(".").at(-2) ?? "", "base64url");
  return [
    Buffer.from(link),
    inflateSync(packed.subarray(packed.findIndex((byte) => byte < 0x80) + 1)),
  ];
}

function sampleSeeds(): Buffer[] {
  const rich = "[main:3 @ f]:9:1\n 1: 4 g:2\n 1: vtables V:2\n 2: g:5\n  1: 5\n !CFGChecksum: 7\n";
  const files = [...fixturesIn("samples").map((path) => readFileSync(path)), Buffer.from(rich)];
  const encodings = [["--text"], ["--extbinary"], ["--use-md5", "--compress-all-sections"]];
  const convert = (input: Buffer, flags: string[]) =>
    execFileSync(NATIVE_CLI, ["merge", "-", ...flags, "-o", "-"], { input, stdio: "pipe" });
  return files.flatMap((file) => [file, ...encodings.map((flags) => convert(file, flags))]);
}

function seedsFor(target: string): Buffer[] {
  if (target === "samples") return sampleSeeds();
  if (target === "heap") return fixturesIn("heap").map((path) => readFileSync(path));
  const paths = fixtureProfiles();
  if (target === "link") return paths.flatMap(linkSeeds);
  const converted = paths.flatMap((path) =>
    ["--text", "--llvm=23", "--llvm=9"].map((flag) =>
      execFileSync(NATIVE_CLI, ["merge", path, flag, "-o", "-"], { stdio: "pipe" }),
    ),
  );
  const files = [...paths.map((path) => readFileSync(path)), ...converted];
  if (target === "merger")
    return files.map((file) => Buffer.concat([file, Buffer.from("<next file>"), file]));
  return target === "salvage"
    ? files.flatMap((file) => [file, file.subarray(0, 0.9 * file.length)])
    : files;
}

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
  // A long run goes on from the corpus of the last one.
  const corpus = join(folder, values.minutes ? "corpus" : "short", target);
  if (!values.minutes) rmSync(corpus, { recursive: true, force: true });
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of seedsFor(target).entries())
    writeFileSync(join(corpus, `seed-${index}`), seed);
  const length = values.minutes
    ? [`-max_total_time=${60 * Number(values.minutes)}`]
    : [`-runs=${SHORT_RUNS}`, "-seed=1"];
  const options = [
    ...length,
    "-max_len=16384",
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
