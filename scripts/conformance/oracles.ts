// The text that LLVM made of the corpus's profiles, and the one mistake in it.
import assert from "node:assert/strict";
import { type Content, EXTERNAL, type Site } from "./content.ts";
import type { Corpus } from "./corpus.ts";
import { parseOracleText } from "./oracle-text.ts";

export const oracleAt = (corpus: Corpus, file: string) =>
  parseOracleText(corpus.read(file).toString());

export function recordNamed({ records }: Content, name: string) {
  return records.find((record) => record.name === name) ?? assert.fail(`no oracle has ${name}`);
}

/** LLVM 13 and 14 lose the call targets of byte-swapped files. The x86-64 run has the same ones. */
function withCallTargetsOf(twin: Content, oracle: Content): Content {
  const countsOf = (sites: Site[]) => sites.map((site) => site.map(({ count }) => count).sort());
  for (const { name, sites } of oracle.records) {
    const lost = sites["indirect-call"];
    if (lost.length === 0) continue;
    assert(lost.flat().every(({ target }) => target === EXTERNAL));
    sites["indirect-call"] = recordNamed(twin, name).sites["indirect-call"];
    assert.deepEqual(countsOf(sites["indirect-call"]), countsOf(lost));
  }
  return oracle;
}

export const lacksCallTargets = (file: string) => /^real\/clang-1[34]-s390x\//.test(file);

export function mendedOracleAt(corpus: Corpus, file: string): Content {
  const oracle = oracleAt(corpus, file);
  if (!lacksCallTargets(file)) return oracle;
  return withCallTargetsOf(oracleAt(corpus, file.replace("-s390x", "")), oracle);
}
