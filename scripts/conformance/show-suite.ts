// `proflens show` against llvm-profdata 22, byte for byte, on every file that LLVM 22 can read.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ensureLlvmProfdata } from "../setup/llvm.ts";
import { NATIVE_CLI } from "../setup/products.ts";
import type { Corpus } from "./corpus.ts";
import { type Case, execute, inScratchFolder, type Suite } from "./suite.ts";

const LISTING = ["--all-functions", "--counts", "--ic-targets", "--memop-sizes", "--show-vtables"];
const FILE_FACTS = ["--binary-ids", "--profile-version", "--temporal-profile-traces"];
const EVERY_DETAIL = [...LISTING, ...FILE_FACTS, "--detailed-summary", "--topn=5"];
const FLAGS = [
  ...EVERY_DETAIL,
  "--function=a",
  "--value-cutoff=34",
  "--list-below-cutoff",
  "--detailed-summary-cutoffs=999999,1,654321",
  "--showcs",
  "--covered",
  "--text",
];

/** Between them they have each format, and every section that a flag shows. */
const RICH_FILES = [
  "real/clang-22/vtable/a.profraw",
  "real/clang-22/cs/with-ir.profdata",
  "real/clang-22/temporal/ab.proftext",
  "real/clang-22/mcdc/a.profraw",
];

const digest = (data: string | Buffer) => createHash("sha256").update(data).digest();

/** About a third of the flags, the same ones in every run. */
function flagsDrawnFor(file: string): string[] {
  const draws = digest(file);
  return FLAGS.filter((_, i) => draws.readUInt8(i) % 3 === 0);
}

function singlesAndPairs(): string[][] {
  const pairs = FLAGS.flatMap((first, i) => FLAGS.slice(i + 1).map((second) => [first, second]));
  return [[], ...FLAGS.map((flag) => [flag]), ...pairs];
}

function isForLlvm22(bytes: Buffer): boolean {
  const magic = bytes.toString("latin1", 0, 8);
  if (/^\x81[rR]forpl\xff$/.test(magic)) return bytes.readUInt32LE(8) === 10;
  if (/^\xfflprof[rR]\x81$/.test(magic)) return bytes.readUInt32BE(12) === 10;
  return magic !== "\xfflprofi\x81" || bytes.readUInt32LE(8) <= 13;
}

function distinctFiles(corpus: Corpus): string[] {
  const byContent = new Map<string, string>();
  // LLVM shows other kinds only when it is told the kind. They have their own suites.
  for (const file of corpus.profiles().filter((one) => !/other\/.*(sample|memprof)/.test(one))) {
    const bytes = corpus.read(file);
    if (isForLlvm22(bytes)) byContent.set(digest(bytes).toString("hex"), file);
  }
  return [...byContent.values()];
}

function assertSameOutput(ours: string, theirs: string): void {
  const [ourLines, theirLines] = [ours.split("\n"), theirs.split("\n")];
  const at = ourLines.findIndex((line, i) => line !== theirLines[i]);
  const detail = `line ${at + 1}\n  proflens: ${ourLines[at]}\n  LLVM:     ${theirLines[at]}`;
  assert(ours === theirs, at < 0 ? "our output ends early" : detail);
}

const TOP_FUNCTIONS = /^Top \d+ functions[\s\S]*, max count = \d+\n/m;
const RECORD_WITH_BITMAP =
  /^(.*\n# Func Hash:\n\d+\n# Num Counters:\n\d+\n# Counter Values:\n(?:\d+\n)+)(# Num Bitmap Bytes:)\n.*\n.*\n(?:0x.*\n)+\n/gm;

/** From a text file, LLVM gives a function without a bitmap that of the function before it. */
function withoutStaleBitmaps(output: string, source: string): string {
  return output.replace(RECORD_WITH_BITMAP, (whole, record, label) =>
    source.includes(record + label) ? whole : record,
  );
}

/** Runs `show` with `-o`, and hands the file to `use`. */
function showIntoFile<T>(tool: string, args: string[], use: (path: string) => Promise<T>) {
  return inScratchFolder(async (folder) => {
    const path = join(folder, "output");
    assert.equal((await execute(tool, ["show", ...args, "-o", path])).status, 0);
    return use(path);
  });
}

/**
 * With several profiles in a raw file, LLVM prints stray bytes for the names of the top functions.
 * From its own text of the same records, it prints the names.
 */
function withTopNamesMended(llvm: string, output: string, path: string, flags: string[]) {
  return showIntoFile(llvm, ["--all-functions", "--text", path], async (text) => {
    const again = (await execute(llvm, ["show", ...flags, text])).stdout.toString("latin1");
    return output.replace(TOP_FUNCTIONS, () => TOP_FUNCTIONS.exec(again)?.[0] ?? "");
  });
}

async function compare(corpus: Corpus, llvm: string, file: string, flags: string[]) {
  const path = corpus.path(file);
  const ours = await execute(NATIVE_CLI, ["show", ...flags, path]);
  const theirs = await execute(llvm, ["show", ...flags, path]);
  if (/correlation\/.*\.profraw$/.test(file)) {
    // LLVM shows such a file as a healthy profile without functions.
    assert.match(ours.stderr, /^error\[missing-correlation-info\]/);
    assert.deepEqual([ours.status, theirs.status], [1, 0]);
    return;
  }
  assert.equal(ours.status, theirs.status, `the status differs\n${ours.stderr}${theirs.stderr}`);
  // LLVM prints what it has read before a fault, and we print only the fault.
  let expected = theirs.status === 0 ? theirs.stdout.toString("latin1") : "";
  if (file.endsWith(".proftext")) {
    expected = withoutStaleBitmaps(expected, corpus.read(file).toString("latin1"));
  }
  if (corpus.real.some((entry) => `real/${entry.file}` === file && entry.profiles_in_file > 1)) {
    expected = await withTopNamesMended(llvm, expected, path, flags);
  }
  assertSameOutput(ours.stdout.toString("latin1"), expected);
}

export const showSuite: Suite = {
  name: "show",
  cases(corpus) {
    const llvm = ensureLlvmProfdata();
    const withFlags = (file: string, flags: string[]): Case => ({
      name: [file, ...flags].join(" "),
      check: () => compare(corpus, llvm, file, flags),
    });
    const intoFile = (file: string): Case => ({
      name: `${file} -o FILE`,
      async check() {
        const written = (tool: string) =>
          showIntoFile(tool, [...EVERY_DETAIL, corpus.path(file)], (at) => readFile(at, "latin1"));
        assertSameOutput(await written(NATIVE_CLI), await written(llvm));
      },
    });
    return [
      ...distinctFiles(corpus).flatMap((file) => [
        withFlags(file, EVERY_DETAIL),
        withFlags(file, flagsDrawnFor(file)),
      ]),
      ...RICH_FILES.flatMap((file) => singlesAndPairs().map((flags) => withFlags(file, flags))),
      ...RICH_FILES.map(intoFile),
    ];
  },
};
