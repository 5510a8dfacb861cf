import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { ScriptError } from "../setup/process.ts";
import type { Corpus } from "./corpus.ts";

/** One comparison, which fails by throwing. Several run at a time. */
export interface Case {
  name: string;
  check(): void | Promise<void>;
}

export interface Suite<Subject = Corpus> {
  name: string;
  cases(subject: Subject): Case[] | Promise<Case[]>;
}

export interface Outcome {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/** Rejects only if the program cannot start or dies of a signal. */
export function execute(
  program: string,
  args: string[],
  place: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<Outcome> {
  const options = { ...place, encoding: "buffer", maxBuffer: 2 ** 30 } as const;
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      const status = error ? error.code : 0;
      if (typeof status === "number") resolve({ status, stdout, stderr: stderr.toString() });
      else reject(error);
    });
  });
}

export async function inScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "proflens-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

const MOST_FAILURES_SHOWN = 20;

async function countFailures(cases: Case[]): Promise<number> {
  let failures = 0;
  const queue = cases.values();
  const work = async () => {
    for (const { name, check } of queue) {
      try {
        await check();
      } catch (error) {
        const why = error instanceof Error ? error.message : String(error);
        const detail = ++failures <= MOST_FAILURES_SHOWN ? `\n${why.slice(0, 1500)}\n` : "";
        console.log(`FAIL ${name}${detail}`);
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return failures;
}

export async function runSuites<Subject>(
  suites: Suite<Subject>[],
  subject: Subject,
  only = "",
): Promise<void> {
  let total = 0;
  let failed = 0;
  for (const suite of suites) {
    const all = await suite.cases(subject);
    if (all.length === 0) throw new ScriptError(`the ${suite.name} suite found nothing to compare`);
    const cases = all
      .map(({ name, check }) => ({ name: `${suite.name}: ${name}`, check }))
      .filter(({ name }) => name.includes(only));
    const failures = await countFailures(cases);
    console.log(`${suite.name}: ${cases.length - failures} of ${cases.length} agree`);
    total += cases.length;
    failed += failures;
  }
  console.log(`${total - failed} passed, ${failed} failed`);
  if (total === 0) throw new ScriptError("nothing was compared");
  if (failed > 0) process.exitCode = 1;
}
