// The manifests of sample/ and heap/, which hold what each release of llvm-profdata answered.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { NATIVE_CLI, NODE_CLI } from "../setup/products.ts";
import { type Case, execute, inScratchFolder, type Outcome } from "./suite.ts";

export interface Answer {
  command: string;
  /** By lists of releases, such as "8-13,22". */
  releases: Record<string, { output?: string; exit?: number; stderr?: string[] }>;
}

export interface AnsweredEntry {
  file?: string;
  case?: string;
  command?: string;
  written_by?: string;
  same_content_as?: string;
  program?: string;
  answers?: Record<string, Answer>;
}

export const isAmong = (release: number, list: string) =>
  list.split(",").some((range) => {
    const [first, last = first] = range.split("-").map(Number) as [number, number?];
    return first <= release && release <= last;
  });

export const answerOf = ({ releases }: Answer, release: number) =>
  Object.entries(releases).find(([list]) => isAmong(release, list))?.[1];

/** As a shell would split it. */
export const wordsOf = (command: string) =>
  (command.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).map((word) => word.replace(/['"]/g, ""));

/** One build, in one folder. Where the arguments have OUT, that file is given as the output. */
export type Run = (args: string[]) => Promise<Outcome>;

export const runnerOf =
  (program: string, cwd: string): Run =>
  (args) =>
    inScratchFolder(async (folder) => {
      const output = join(folder, "out");
      const given = args.map((arg) => (arg === "OUT" ? output : arg));
      const outcome = await execute(program, given, { cwd });
      const isWritten = args.includes("OUT") && outcome.status === 0;
      return isWritten ? { ...outcome, stdout: await readFile(output) } : outcome;
    });

export async function outputOf(run: Run, args: string[]): Promise<Buffer> {
  const { status, stdout, stderr } = await run(args);
  assert.equal(status, 0, stderr);
  return stdout;
}

/** What `args` print for a file with these bytes, which goes last. */
export function outputFor(run: Run, args: string[], bytes: Buffer | string): Promise<string> {
  return inScratchFolder(async (folder) => {
    await writeFile(join(folder, "in"), bytes);
    return (await outputOf(run, [...args, join(folder, "in")])).toString();
  });
}

export const inBothBuilds = (cwd: string, casesFor: (run: Run) => Case[]): Case[] =>
  Object.entries({ native: NATIVE_CLI, wasm: NODE_CLI }).flatMap(([build, program]) =>
    casesFor(runnerOf(resolve(program), cwd)).map(({ name, check }) => ({
      name: `${name} (${build})`,
      check,
    })),
  );
