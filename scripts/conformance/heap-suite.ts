// MemProf data of every version, against the YAML that llvm-profdata printed of it.
import assert from "node:assert/strict";
import { ensureLlvmProfdata } from "../setup/llvm.ts";
import {
  type AnsweredEntry,
  answerOf,
  inBothBuilds,
  outputFor,
  outputOf,
  type Run,
  runnerOf,
} from "./answers.ts";
import type { Corpus } from "./corpus.ts";
import type { Case, Suite } from "./suite.ts";

interface Site {
  allocations: string;
  total_size: string;
  mean_lifetime_ms: number;
  stack: { name: string | null }[];
}

/** Each allocation of LLVM's YAML once, as its frames and its fields. */
function allocationsIn(yaml: string): string[] {
  const all = yaml.match(/Callstack:\n[\s\S]*?MemInfoBlock:\n(?: +[A-Z]\w+: +\d.*\n)+/g) ?? [];
  return [...new Set(all)].sort();
}

const fieldOf = (allocation: string, field: string) =>
  Number(new RegExp(` ${field}: +(\\d+)`).exec(allocation)?.[1]);

/** By the stacks of functions that are not inlined, which are all that a symbol table tells. */
function tally(sites: { names: string[]; figures: number[] }[]): Record<string, number[]> {
  const sums: Record<string, number[]> = {};
  for (const { names, figures } of sites) {
    const key = names.join(" ");
    sums[key] = figures.map((figure, index) => figure + (sums[key]?.[index] ?? 0));
  }
  return sums;
}

/** `yaml` is that of the raw file. Only an indexed file knows the inlined frames. */
async function hasSitesOf(run: Run, file: string, program: string, yaml: string): Promise<void> {
  const isRaw = file.endsWith("raw");
  const shown = await outputOf(run, ["show", "--json", file, `--names-from=${program}`]);
  const sites: Site[] = JSON.parse(shown.toString()).allocation_sites;
  const ours = sites.map(({ stack, allocations, total_size, mean_lifetime_ms }) => ({
    names: stack.flatMap(({ name }) => (name === null || name === "_start" ? [] : name)),
    figures: [allocations, total_size, Math.round(mean_lifetime_ms * Number(allocations))].map(
      Number,
    ),
  }));
  const theirs = allocationsIn(yaml).map((allocation) => ({
    names: [...allocation.matchAll(/SymbolName: (.*)\n.*\n.*\n +Inline: (\d)/g)].flatMap(
      ([, name = "", isInlined]) => (isRaw && isInlined === "1" ? [] : name),
    ),
    figures: ["AllocCount", "TotalSize", "TotalLifetime"].map((field) =>
      fieldOf(allocation, field),
    ),
  }));
  assert.notEqual(theirs.length, 0);
  // LLVM drops what other modules allocate for themselves.
  assert.deepEqual(tally(ours.filter(({ names }) => names.length > 0)), tally(theirs));
}

async function allocationCount(run: Run, file: string): Promise<number> {
  return Number(
    JSON.parse((await outputOf(run, ["show", "--json", file])).toString()).heap.allocations,
  );
}

function fileCases(corpus: Corpus, entries: AnsweredEntry[], run: Run): Case[] {
  const read = (path: string) => corpus.read(`heap/${path}`).toString();
  const newestYaml = ({ answers }: AnsweredEntry) =>
    Object.values(answers?.show?.releases ?? {}).findLast(({ output }) => output)?.output;

  return entries.flatMap((entry) => {
    const { file = "", program = "", answers } = entry;
    const named = (check: Case["check"]) => ({ name: file, check });
    const rawOf = (name: string) => file.replace(/[^/]*$/, `${name}.memprofraw`);
    if (file.endsWith(".memprofdata")) {
      const yaml =
        answers?.show && (answerOf(answers.show, 22)?.output ?? answerOf(answers.show, 23)?.output);
      if (yaml)
        return named(async () =>
          assert.equal((await outputOf(run, ["show", "--memory", file])).toString(), read(yaml)),
        );
      // No release prints versions 0 and 1.
      const raw = entries.find((other) => other.file === rawOf("a")) ?? assert.fail(file);
      return named(() => hasSitesOf(run, file, raw.program ?? "", read(newestYaml(raw) ?? "")));
    }
    // LLVM refuses some files of two runs, and its YAML cannot tell a run from its repeat.
    const runs = { twice: ["a", "a"], joined: ["a", "b"] }[
      /(\w+)\.memprofraw$/.exec(file)?.[1] ?? ""
    ];
    if (runs) {
      return named(async () => {
        const counts = await Promise.all(runs.map((name) => allocationCount(run, rawOf(name))));
        assert.equal(await allocationCount(run, file), (counts[0] ?? 0) + (counts[1] ?? 0));
      });
    }
    if (entry.case === "wrong-program") {
      const args = answers?.show?.command.split(" ") ?? [];
      return {
        name: entry.case,
        check: async () => assert.match((await run(args)).stderr, /^error\[wrong-program\]/),
      };
    }
    const yaml = newestYaml(entry);
    if (yaml) return named(() => hasSitesOf(run, file, program, read(yaml)));
    // Without debug info LLVM shows nothing.
    return file.endsWith("raw")
      ? named(async () => assert.equal(await allocationCount(run, file), 17))
      : [];
  });
}

function mergeCases(corpus: Corpus, entries: AnsweredEntry[], run: Run): Case[] {
  const llvm = runnerOf(ensureLlvmProfdata(), corpus.path("heap"));
  const merged = async (...args: string[]) =>
    outputFor(llvm, ["show", "--memory"], await outputOf(run, ["merge", ...args, "-o", "OUT"]));
  const lines = (yaml: string) => yaml.split("\n").sort();
  const rewritten = entries.flatMap(({ file = "", answers }) => {
    const yaml = file.endsWith("data") && answers?.show && answerOf(answers.show, 22)?.output;
    const expected = yaml ? corpus.read(`heap/${yaml}`).toString() : "";
    if (!expected.includes("AllocSites")) return [];
    const check = async () => {
      const ours = await merged(file, "--llvm=22");
      assert.deepEqual(allocationsIn(ours), allocationsIn(expected));
      // The summary goes by the first allocation of each stack, and so by their order.
      const records = (text: string) => lines(text).filter((line) => !line.startsWith("#"));
      assert.deepEqual(records(ours), records(expected));
    };
    return { name: `${file}, merged alone`, check };
  });
  const pair = async () => {
    const ours = await merged(
      ...["a", "b"].map((name) => `clang-22/fixed/${name}.w22.memprofdata`),
    );
    const right = corpus.read("heap/clang-22/fixed/ab-threads.w22.indexed.r22.yaml").toString();
    assert.deepEqual(allocationsIn(ours), allocationsIn(right));
  };
  return [...rewritten, { name: "two indexed files, merged", check: pair }];
}

export const heapSuite: Suite = {
  name: "heap",
  cases(corpus) {
    const entries = corpus.manifest<AnsweredEntry>("heap");
    return inBothBuilds(corpus.path("heap"), (run) => [
      ...fileCases(corpus, entries, run),
      ...mergeCases(corpus, entries, run),
    ]);
  },
};
