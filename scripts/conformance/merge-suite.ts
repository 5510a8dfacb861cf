// `proflens merge` on each pair of runs, against what the compiler's own llvm-profdata made of it.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { NATIVE_CLI } from "../setup/products.ts";
import { assertSameContent, type Content, KINDS, merged, type Trace } from "./content.ts";
import type { Corpus, RealEntry } from "./corpus.ts";
import { parseOracleText } from "./oracle-text.ts";
import { lacksCallTargets, mendedOracleAt, oracleAt } from "./oracles.ts";
import { readNatively } from "./readers.ts";
import { type Case, execute, inScratchFolder, type Suite } from "./suite.ts";

/** From this release on, llvm-profdata fills its hash table in the order of the names. */
const FIRST_WITH_SORTED_NAMES = 17;
const VERSION_AT = 8;
const TRACES_OFFSET_AT = 56;

async function merge(args: string[]): Promise<Buffer> {
  const { status, stdout, stderr } = await execute(NATIVE_CLI, ["merge", "-o", "-", ...args]);
  assert.equal(status, 0, stderr);
  return stdout;
}

const mergeToContent = async (args: string[]) =>
  parseOracleText((await merge(["--text", ...args])).toString());

const contentOfIndexed = (bytes: Buffer) =>
  inScratchFolder(async (folder) => {
    await writeFile(join(folder, "merged"), bytes);
    return (await readNatively(join(folder, "merged"))).content ?? assert.fail("it cannot be read");
  });

function scaled(content: Content, weight: bigint): Content {
  for (const record of content.records) {
    record.counters = record.counters.map((count) => count * weight);
    for (const value of KINDS.flatMap((kind) => record.sites[kind].flat())) value.count *= weight;
  }
  return content;
}

/** LLVM keeps traces in the order of its inputs, and proflens sorts them. */
function withSortedTraces(content: Content): Content {
  const key = ({ weight, functions }: Trace) => `${weight} ${functions}`;
  return { ...content, traces: content.traces?.toSorted((a, b) => key(a).localeCompare(key(b))) };
}

function assertSame(found: Content, expected: Content): void {
  assertSameContent(withSortedTraces(found), withSortedTraces(expected));
}

/** Sorts the bytes of the parts whose order LLVM leaves to chance: a name's records, and traces. */
function withoutChanceOrder(indexed: Buffer, { records, traces }: Content): Buffer {
  const bytes = Buffer.from(indexed);
  const repeated = records.filter(({ name }, i) => name === records[i + 1]?.name);
  for (const name of new Set(repeated.map((record) => record.name))) {
    const size = Buffer.byteLength(name);
    // The lengths of an item's name and data stand before the name.
    let at = bytes.indexOf(name);
    while (at >= 0 && bytes.readUInt32LE(at - 16) !== size) at = bytes.indexOf(name, at + 1);
    assert(at >= 0, `there is no item for ${name}`);
    bytes.subarray(at + size, at + size + bytes.readUInt32LE(at - 8)).sort();
  }
  if (traces?.length) bytes.subarray(bytes.readUInt32LE(TRACES_OFFSET_AT)).sort();
  return bytes;
}

function casesOfPair(corpus: Corpus, entry: RealEntry): Case[] {
  const folder = `real/${dirname(entry.file)}`;
  const inFolder = (file: string) => join(folder, file);
  const [a, b] = [corpus.path(inFolder("a.profraw")), corpus.path(inFolder("b.profraw"))];
  const llvm = ["--llvm", entry.oracle_release];
  const { oracles } = entry;

  const asText = (oracle: string, args: string[]) => async () => {
    const text = (await merge(["--text", ...llvm, ...args])).toString();
    const expected = mendedOracleAt(corpus, inFolder(oracle));
    assertSame(parseOracleText(text), expected);
    if (lacksCallTargets(inFolder(oracle)) || expected.traces?.length) return;
    assert.equal(text, corpus.read(inFolder(oracle)).toString());
  };

  const asIndexed = (stem: string, inputs: string[]) => async () => {
    const ours = await merge([...llvm, ...inputs]);
    const theirs = corpus.read(inFolder(`${stem}.profdata`));
    const content = mendedOracleAt(corpus, inFolder(`${stem}.proftext`));
    assertSame(await contentOfIndexed(ours), content);
    assert.equal(ours.length, theirs.length);
    assert.deepEqual(ours.subarray(0, 16), theirs.subarray(0, 16), "the version or flags differ");
    if (Number.parseInt(entry.oracle_release, 10) < FIRST_WITH_SORTED_NAMES) return;
    const same = withoutChanceOrder(ours, content).equals(withoutChanceOrder(theirs, content));
    assert(same, "the bytes differ");
  };

  // llvm-profdata forgets the weight of a value that only the second input has.
  const weighted = async () => {
    const run = (name: string, weight: bigint) => {
      const file = `${name}${oracles.vtables_proftext ? ".vtables" : ""}.proftext`;
      return scaled(mendedOracleAt(corpus, inFolder(file)), weight).records;
    };
    const oracle = oracleAt(corpus, inFolder("ab-weighted.proftext"));
    const weights = [`--weighted-input=3,${a}`, `--weighted-input=5,${b}`];
    const ours = await mergeToContent(["--keep-vtable-symbols", ...weights]);
    assertSame(ours, merged({ ...oracle, records: [...run("a", 3n), ...run("b", 5n)] }));
    const countersOf = ({ records }: Content) => records.map(({ counters }) => counters);
    assert.deepEqual(countersOf(ours), countersOf(oracle));
  };

  const byDefault = async () => {
    const version = (await merge([a, b])).readUInt32LE(VERSION_AT);
    assert(version <= entry.indexed_version, `its own compiler cannot read version ${version}`);
  };

  const withIr = [corpus.path(inFolder("../ir/ab.profdata")), a, b];
  const checks = {
    text: asText("ab.proftext", [a, b]),
    indexed: asIndexed("ab", [a, b]),
    weighted,
    "default version": byDefault,
    sparse: oracles.ab_sparse && asText("ab-sparse.proftext", ["--sparse", a, b]),
    vtables:
      oracles.ab_vtables_proftext && asText("ab.vtables.proftext", ["--keep-vtable-symbols", a, b]),
    "text with IR": oracles.with_ir_proftext && asText("with-ir.proftext", withIr),
    "indexed with IR": oracles.with_ir_profdata && asIndexed("with-ir", withIr),
  };
  return Object.entries(checks).flatMap(([what, check]) =>
    check ? [{ name: `${folder} (${what})`, check }] : [],
  );
}

export const mergeSuite: Suite = {
  name: "merge",
  cases: (corpus) =>
    corpus.real
      .filter(({ oracles }) => oracles.ab_proftext)
      .flatMap((entry) => casesOfPair(corpus, entry)),
};
