// Runs that hold only counters, merged with their programs, against llvm-profdata's merge.
import assert from "node:assert/strict";
import { readdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { NATIVE_CLI, NODE_CLI } from "../setup/products.ts";
import { assertSameContent } from "./content.ts";
import type { Corpus } from "./corpus.ts";
import { parseOracleText } from "./oracle-text.ts";
import { type Case, execute, inScratchFolder, type Suite } from "./suite.ts";

interface CoverageCase {
  case: string;
  merge_command: string;
  profile_from?: string;
}

/** Where LLVM is wrong or refuses, the case of the same toolchain that has the truth. */
const TRUTH: Record<string, string> = {
  "by-binary-mcdc": "mcdc",
  "dwarf-coverage": "flow",
  "dwarf-split": "dwarf5",
};

function casesOf(
  corpus: Corpus,
  { case: folder, merge_command, profile_from }: CoverageCase,
): Case[] {
  const [, flag, file] = merge_command.match(/(--binary-file|--debug-info)=(\S+)/) ?? [];
  if (flag === undefined || file === undefined) return [];
  const inCase = (path: string) => join("coverage", folder, path);
  const program = corpus.path(inCase(file));
  const runs = (merge_command.match(/\S+\.profraw/g) ?? []).map(inCase);
  const truth = join("coverage", dirname(folder), TRUTH[basename(folder)] ?? basename(folder));

  const check = async (cli: string, given: string[]) => {
    const args = ["merge", "--text", ...runs.map((run) => corpus.path(run)), ...given];
    const { status, stdout, stderr } = await execute(cli, args);
    assert.equal(status, 0, stderr);
    const found = parseOracleText(stdout.toString("latin1"));
    // LLVM 14's runtime writes nothing for source coverage with debug-info correlation.
    if (runs.every((run) => corpus.read(run).length === 0)) {
      assert.deepEqual(found.records, []);
      return assert.match(stderr, /^warning\[no-functions\].* empty files/m);
    }
    assert.doesNotMatch(stderr, /^warning/m);
    const expected = parseOracleText(corpus.read(join(truth, "all.proftext")).toString("latin1"));
    assert.notDeepEqual(expected.records, []);
    assertSameContent(found, expected);
  };

  /** The case's folder without its profiles, as links. */
  const checkFound = (cli: string) =>
    inScratchFolder((scratch) => {
      for (const name of readdirSync(dirname(program)).filter((one) => !one.includes(".prof")))
        symlinkSync(resolve(dirname(program), name), join(scratch, name));
      return check(cli, [scratch]);
    });

  return Object.entries({ native: NATIVE_CLI, node: NODE_CLI }).flatMap(([build, cli]) => [
    { name: `${folder}, ${flag}, ${build}`, check: () => check(cli, [`${flag}=${program}`]) },
    // In a folder a program is known by its build id, which a borrowed run does not have.
    ...(profile_from ? [] : [{ name: `${folder}, found, ${build}`, check: () => checkFound(cli) }]),
  ]);
}

export const correlationSuite: Suite = {
  name: "correlation",
  cases: (corpus) =>
    corpus.manifest<CoverageCase>("coverage").flatMap((row) => casesOf(corpus, row)),
};
