// Runs the built command line as a user would. `npm run build` makes both builds.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { describe, onTestFinished } from "vitest";
import { NATIVE_CLI, NODE_CLI } from "../../scripts/setup/products.ts";

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  input?: string | Uint8Array;
}

export interface Cli {
  build: "native" | "node";
  path: string;
  run(args: string[], options?: RunOptions): Outcome;
  /** Runs a line of bash, in which "$PROFLENS" is the program. A pipeline fails if any part does. */
  shell(line: string, options?: RunOptions): Outcome;
  /** Runs under a cap on memory, beyond what starting takes, and one on CPU time that ends a hang. */
  capped(mebibytes: number, args: string[], options?: RunOptions): Outcome;
}

const STARTING_MEBIBYTES = { native: 24, node: 200 };
const MOST_CPU_SECONDS = 50;

function spawn(program: string, args: string[], options: RunOptions, cli: string): Outcome {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    ...options,
    env: { ...process.env, PROFLENS: cli },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  // A command that refuses its arguments may end before it has been handed its input.
  if (error && (error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  return { status, stdout, stderr };
}

export function cliOf(build: Cli["build"]): Cli {
  const path = resolve(build === "native" ? NATIVE_CLI : NODE_CLI);
  return {
    build,
    path,
    run: (args, options = {}) => spawn(path, args, options, path),
    shell: (line, options = {}) => spawn("bash", ["-o", "pipefail", "-c", line], options, path),
    capped: (mebibytes, args, options = {}) => {
      const kibibytes = 1024 * (mebibytes + STARTING_MEBIBYTES[build]);
      const line = `ulimit -d ${kibibytes} -t ${MOST_CPU_SECONDS} && exec "$PROFLENS" "$@"`;
      return spawn("bash", ["-c", line, "bash", ...args], options, path);
    },
  };
}

/** Declares the same tests for the native build and for the one that runs in Node. */
export function describeBothBuilds(title: string, declare: (cli: Cli) => void): void {
  for (const build of ["native", "node"] as const)
    describe(`${title} (${build})`, () => declare(cliOf(build)));
}

export const fixture = (name: string) => resolve("e2e/cli/fixtures", name);
export const fixtureBytes = (name: string) => readFileSync(fixture(name));

/** A folder with these files, which goes when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "proflens-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A function in the text format. */
export function textRecord(name: string, counters: (number | bigint)[] = [1], hash = 1): string {
  return `${[name, hash, counters.length, ...counters].join("\n")}\n\n`;
}

/** The codes that `check` gives one file, under a cap on memory. */
export function codesUnderCap(cli: Cli, mebibytes: number, path: string): string[] {
  const { stdout, stderr } = cli.capped(mebibytes, ["check", "--json", path]);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout).files[0].diagnostics.map(({ code }: { code: string }) => code);
}
