// `proflens overlap` and the score of `diff`, against each compiler's own llvm-profdata, and the
// flags of `overlap` against llvm-profdata 22.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { ensureLlvmProfdata } from "../setup/llvm.ts";
import { NATIVE_CLI, NODE_CLI } from "../setup/products.ts";
import type { Corpus } from "./corpus.ts";
import { type Case, execute, type Suite } from "./suite.ts";

async function output(program: string, args: string[]): Promise<string> {
  const { status, stdout, stderr } = await execute(program, args);
  assert.equal(status, 0, stderr);
  return stdout.toString();
}

const figuresIn = (text: string) => text.slice(text.indexOf("Program level:"));

function oracleCases(corpus: Corpus, folder: string): Case[] {
  const pair = ["a", "b"].map((run) => corpus.path(`${folder}/${run}.profraw`));
  const expected = figuresIn(corpus.read(`${folder}/ab.overlap.txt`).toString());
  // These runs have only context-sensitive records, so their oracles were made with that flag.
  const flags = folder.endsWith("/cs") ? ["--cs"] : [];
  const builds = Object.entries({ native: NATIVE_CLI, wasm: NODE_CLI }).map(([build, program]) => ({
    name: `${build} ${folder}`,
    check: async () =>
      assert.equal(figuresIn(await output(program, ["overlap", ...pair, ...flags])), expected),
  }));
  const check = async () => {
    const { overlap } = JSON.parse(await output(NATIVE_CLI, ["diff", "--json", ...pair]));
    assert.equal(
      (100 * overlap).toFixed(3),
      expected.match(/Edge profile overlap: ([\d.]+)%/)?.[1],
    );
  };
  return [...builds, { name: `diff ${folder}`, check }];
}

const FLAGS = [[], ["--cs"], ["--function=a"], ["--value-cutoff=100"], ["-value-cutoff", "0"]];

/** Each pair is of two builds, so it has mismatched functions and some in one profile only. */
function flagCases(corpus: Corpus): Case[] {
  const peer = ensureLlvmProfdata();
  const merged = corpus
    .profiles()
    .filter((file) => /^real\/clang-(14|22)[^/]*\/.*ab\.profdata$/.test(file));
  return merged.flatMap((base, index) =>
    FLAGS.map((flags) => {
      const test = merged[(index + 7) % merged.length] as string;
      const args = ["overlap", corpus.path(base), corpus.path(test), ...flags];
      async function check() {
        const ours = await output(NATIVE_CLI, args);
        // LLVM exits before it flushes that line.
        assert.equal(ours.replace(/^Sum of edge counts .* is 0\.\n/, ""), await output(peer, args));
      }
      return { name: `${base} ${test} ${flags.join(" ")}`, check };
    }),
  );
}

export const overlapSuite: Suite = {
  name: "overlap",
  cases(corpus) {
    const folders = corpus.real
      .filter(({ mode }) => !mode.includes("correlat"))
      .map(({ file }) => dirname(`real/${file}`));
    const withOracle = [...new Set(folders)].filter((folder) =>
      existsSync(corpus.path(`${folder}/ab.overlap.txt`)),
    );
    return [...withOracle.flatMap((folder) => oracleCases(corpus, folder)), ...flagCases(corpus)];
  },
};
