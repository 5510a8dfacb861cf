// `proflens-cov` against what llvm-cov 22 wrote for each case of the coverage corpus.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { NATIVE_COV, NODE_COV } from "../setup/products.ts";
import type { Corpus } from "./corpus.ts";
import { CORRECTIONS } from "./coverage-corrections.ts";
import { type Case, execute, type Suite } from "./suite.ts";

interface Attempt {
  /** Null where llvm-cov failed. */
  file: string | null;
  release: string;
  command: string;
}

type Oracle = Attempt & { file: string };

export interface CoverageEntry {
  case: string;
  program: string;
  binaries: string[];
  raw: string[];
  merge_command: string;
  oracles: Attempt[];
}

const BUILDS = { native: resolve(NATIVE_COV), node: resolve(NODE_COV) };
type Build = keyof typeof BUILDS;

/** Where LLVM is wrong or refuses, another case of the toolchain has the truth. */
const TWINS: [RegExp, string][] = [
  [/^clang-19\/library-first$/, "library-last"],
  [/\/(objects-wasm|wasm-nameless|dwarf-coverage)$/, "flow"],
  [/\/(by-binary-mcdc|mcdc-reindexed)$/, "mcdc"],
];

/** llvm-profdata lost something in merging these, or could not merge them. */
const hasOnlyRuns = (entry: CoverageEntry) => /\/(dwarf-coverage|by-binary-mcdc)$/.test(entry.case);

const newest = (entry: CoverageEntry) =>
  entry.oracles.filter((one): one is Oracle => one.release.startsWith("22.") && one.file !== null);

/** Fails with the first place that differs, since whole outputs would bury it. */
export function assertSameText(ours: string, theirs: string): void {
  if (ours === theirs) return;
  let at = 0;
  while (ours[at] === theirs[at]) ++at;
  const around = (text: string) => JSON.stringify(text.slice(Math.max(0, at - 200), at + 200));
  assert.fail(`at character ${at}:\nours:   ${around(ours)}\nLLVM's: ${around(theirs)}`);
}

/** The functions of a report in one order, for cases that name their programs in another. */
function inAnyOrder(file: string, text: string): string {
  if (!file.endsWith(".json")) return text.split("\n").sort().join("\n");
  const report = JSON.parse(text);
  const [{ files, functions }] = report.data;
  const byText = (a: unknown, b: unknown) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
  for (const list of [functions, ...files.map(({ branches }: { branches: [] }) => branches)])
    list.sort(byText);
  return JSON.stringify(report);
}

function casesOf(corpus: Corpus, entry: CoverageEntry, all: CoverageEntry[]): Case[] {
  const twin = TWINS.find(([pattern]) => pattern.test(entry.case))?.[1];
  const truth = twin ? all.find((one) => one.case === entry.case.replace(/[^/]+$/, twin)) : entry;
  assert(truth, `${entry.case} lacks its twin`);
  const own = (file: string) => resolve(corpus.path(`coverage/${entry.case}/${file}`));
  const run = (build: Build, flags: string[], profiles: string[]) => {
    const programs = entry.binaries.map((file) => `-object=${own(file)}`);
    const args = [...flags, ...programs, ...profiles.map((file) => `-instr-profile=${own(file)}`)];
    return execute(BUILDS[build], args, { cwd: corpus.path(`coverage/${entry.program}`) });
  };

  const refusal = (build: Build): Case => ({
    name: `${entry.case} has no mapping (${build})`,
    async check() {
      const { status, stdout, stderr } = await run(
        build,
        ["export"],
        entry.raw.length > 0 ? entry.raw : ["all.profdata"],
      );
      assert.deepEqual([status, stdout.toString()], [1, ""]);
      assert.match(stderr, /no-coverage-mapping/);
    },
  });

  const comparison = (build: Build, { file, command }: Oracle, profiles: string[]): Case => ({
    name: `${entry.case}/${file} from ${profiles.join(" ")} (${build})`,
    async check() {
      const [, ...flags] = command.split(" ").filter((word) => !word.includes("../"));
      const { status, stdout, stderr } = await run(build, flags, profiles);
      assert.equal(status, 0, stderr);
      assert.equal(/^(warning|error)/m.test(stderr), /stale|negative/.test(entry.case), stderr);
      const recorded = corpus.read(`coverage/${truth.case}/${file}`).toString();
      const expected = (await CORRECTIONS[entry.case]?.(file, recorded, own)) ?? recorded;
      const settled = twin === "library-last" ? inAnyOrder : (_: string, text: string) => text;
      assertSameText(settled(file, stdout.toString()), settled(file, expected));
    },
  });

  /** Its runtime wrote empty files, so the truth is the twin's code, of which nothing ran. */
  const nothingRan = (build: Build, file: string): Case => ({
    name: `${entry.case} has empty runs (${build})`,
    async check() {
      const { stdout, stderr } = await run(build, ["export"], entry.raw);
      assert.match(stderr, /empty/);
      const [ours, twins] = [stdout, corpus.read(`coverage/${truth.case}/${file}`)].map(
        (json) => JSON.parse(json.toString()).data[0].totals,
      );
      for (const key of Object.keys(twins))
        assert.deepEqual([key, ours[key].count, ours[key].covered], [key, twins[key].count, 0]);
    },
  });

  const oracles = newest(truth);
  const json = oracles.find(({ file }) => file.endsWith(".json"));
  if (json && entry.raw.length > 0 && entry.raw.every((file) => statSync(own(file)).size === 0))
    return [nothingRan("native", json.file), nothingRan("node", json.file)];
  if (oracles.length === 0) return [refusal("native"), refusal("node")];
  const profiles = hasOnlyRuns(entry) ? entry.raw : ["all.profdata"];
  const hasPlainRuns = entry.raw.length > 0 && !entry.merge_command.includes("--weighted");
  return oracles.flatMap((oracle) => [
    comparison("native", oracle, profiles),
    comparison("node", oracle, profiles),
    ...(oracle === json && hasPlainRuns && !hasOnlyRuns(entry)
      ? [comparison("native", oracle, entry.raw), comparison("native", oracle, ["all.proftext"])]
      : []),
  ]);
}

export const coverageSuite: Suite = {
  name: "coverage",
  cases(corpus) {
    const all = corpus.manifest<CoverageEntry>("coverage");
    return all.flatMap((entry) => casesOf(corpus, entry, all));
  },
};
