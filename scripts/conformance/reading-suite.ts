// Every profile of the corpus, natively and in wasm, against the text that LLVM made of it.
import assert from "node:assert/strict";
import { assertSameContent, type Content, EXTERNAL, merged } from "./content.ts";
import type { Corpus, PublicEntry, RealEntry } from "./corpus.ts";
import { mendedOracleAt, oracleAt, recordNamed } from "./oracles.ts";
import { type Reading, readNatively, wasmReader } from "./readers.ts";
import type { Suite } from "./suite.ts";

type Expectation = (reading: Reading) => void;

/** What the oracle's own counts earn. The two values above the ceiling are markers in counter 0. */
function warningsFor({ records }: Content): string[] {
  const ceiling = 2n ** 64n - 3n;
  if (records.length === 0) return ["no-functions"];
  if (records.every(({ counters }) => counters.every((count) => count === 0n)))
    return ["nothing-executed"];
  const isSaturated = records.some(({ counters }) =>
    counters.some((count, i) => (i > 0 ? count >= ceiling : count === ceiling)),
  );
  return isSaturated ? ["counter-overflow"] : [];
}

function holds(expected: Content): Expectation {
  return ({ diagnostics, content }) => {
    const alarms = diagnostics.filter(({ severity }) => severity !== "note");
    assert.deepEqual([...new Set(alarms.map(({ code }) => code))], warningsFor(expected));
    assertSameContent(merged(content ?? assert.fail("there is no profile")), expected);
  };
}

function isRefused(code: string, llvmError?: string): Expectation {
  return ({ diagnostics, content }) => {
    assert.equal(content, undefined, "the file gave a profile");
    assert.equal(diagnostics[0]?.code, code);
    if (llvmError) assert.equal(diagnostics[0]?.llvm_error, llvmError);
  };
}

/** LLVM 13 rejects these files of its own, for their unpadded build ids. Other runs stand in. */
function sharedLibraryOfLlvm13(corpus: Corpus, toolchain: string): Content {
  const oracle = oracleAt(corpus, "real/clang-13/shared-library/a.proftext");
  // The one function whose counts depend on the width of `long`.
  const sign = "_Z4signl";
  const sameTarget = oracleAt(corpus, `real/${toolchain}/ir/a.proftext`);
  recordNamed(oracle, sign).counters = recordNamed(sameTarget, sign).counters;
  return oracle;
}

function expectReal(corpus: Corpus, { toolchain, mode, oracles }: RealEntry): Expectation {
  if (mode.endsWith("correlation")) return isRefused("missing-correlation-info");
  if (/^clang-13-/.test(toolchain) && mode === "shared-library") {
    return holds(sharedLibraryOfLlvm13(corpus, toolchain));
  }
  return holds(mendedOracleAt(corpus, `real/${oracles.vtables_proftext ?? oracles.proftext}`));
}

/** A merge forgets the name of a target that has no record. The text that it read still has it. */
function restoreTargetNames(oracle: Content, source: string): void {
  for (const value of oracle.records.flatMap(({ sites }) => sites["indirect-call"].flat())) {
    assert.equal(value.target, EXTERNAL);
    const line = new RegExp(`^(\\D.*):${value.count}$`, "m").exec(source);
    value.target = line?.[1] ?? assert.fail(`no target has the count ${value.count}`);
  }
}

const REFUSALS = [
  ["truncated profile data", isRefused("truncated", "truncated")],
  ["malformed instrumentation profile data", isRefused("malformed", "malformed")],
] as const;

function expectPublic(corpus: Corpus, entry: PublicEntry): Expectation {
  // No release reads it. It is the same run as the other, from a development build.
  if (entry.file === "raw/compressed-v7.profraw") {
    return holds(oracleAt(corpus, "public/raw/compressed-v9.expected.proftext"));
  }
  if (entry.oracle_exit === 0) {
    const oracle = oracleAt(corpus, `public/${entry.oracles.proftext}`);
    if (/^text\/overlap_._vp\./.test(entry.file)) {
      restoreTargetNames(oracle, corpus.read(`public/${entry.file}`).toString());
    }
    return holds(oracle);
  }
  // Sample and heap profiles are sound, and have no counters.
  if (/^other\/.*(sample|memprof)/.test(entry.file)) {
    return (reading) => assert.deepEqual(reading, { diagnostics: [] });
  }
  if (entry.file.startsWith("other/")) {
    return ({ diagnostics, content }) => {
      assert.equal(content, undefined, "the file gave a profile");
      assert.equal(diagnostics[0]?.severity, "error");
    };
  }
  const refusal = REFUSALS.find(([words]) => entry.oracle_stderr[0]?.includes(words));
  return refusal?.[1] ?? assert.fail(`an unknown refusal: ${entry.oracle_stderr}`);
}

function expectationFor(corpus: Corpus, file: string): Expectation {
  if (corpus.read(file).length === 0) return isRefused("empty-raw-profile");
  const real = corpus.real.find((entry) => `real/${entry.file}` === file);
  if (real) return expectReal(corpus, real);
  const published = corpus.public.find((entry) => `public/${entry.file}` === file);
  if (published) return expectPublic(corpus, published);
  // The rest are llvm-profdata's own outputs, and each indexed one has its text beside it.
  return holds(oracleAt(corpus, file.replace(/\.profdata$/, ".proftext")));
}

export const readingSuite: Suite = {
  name: "reading",
  async cases(corpus) {
    const readers = Object.entries({ native: readNatively, wasm: await wasmReader() });
    return corpus.profiles().flatMap((file) =>
      readers.map(([build, read]) => ({
        name: `${file} (${build})`,
        check: async () => expectationFor(corpus, file)(await read(corpus.path(file))),
      })),
    );
  },
};
