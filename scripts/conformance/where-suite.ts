// Compares `where` with the paths that real programs were seen to write.

import assert from "node:assert/strict";
import { NATIVE_CLI } from "../setup/products.ts";
import { loadCore } from "./readers.ts";
import { execute, type Suite } from "./suite.ts";

interface Observation {
  flag: string;
  set_filename: string | null;
  env: Record<string, string>;
  cwd: string;
  written_to: string | null;
  path_in_binary?: string;
  empty_files_left?: string[];
  stderr?: string;
  clang: number[];
}

interface Question {
  flags?: string;
  gcda?: string;
  setFilename?: string;
  env: Record<string, string>;
  cwd: string;
  llvm: string;
}

interface Answer {
  path: string | null;
  empty_files: string[];
  diagnostics: { code: string; reason: string }[];
}

function questionOf(seen: Observation, release: number): Question {
  const { flag, path_in_binary, set_filename, env, cwd } = seen;
  return {
    ...(path_in_binary === undefined ? { flags: flag } : { gcda: path_in_binary }),
    ...(set_filename === null ? {} : { setFilename: set_filename.replace(/^<NULL>$/, "") }),
    env,
    cwd,
    llvm: String(release),
  };
}

async function askNatively({ flags, gcda, setFilename, env, cwd, llvm }: Question) {
  const { status, stdout } = await execute(NATIVE_CLI, [
    ...["where", "--json", "--cwd", cwd, "--llvm", llvm],
    ...(gcda === undefined ? [`--flag=${flags}`] : ["--gcda", gcda]),
    ...(setFilename === undefined ? [] : ["--set-filename", setFilename]),
    ...Object.entries(env).flatMap(([name, value]) => ["--env", `${name}=${value}`]),
  ]);
  const answer: Answer = JSON.parse(stdout.toString());
  assert.equal(status, answer.path === null ? 1 : 0, "the exit status belies the report");
  return answer;
}

function compare({ path, empty_files, diagnostics }: Answer, seen: Observation): void {
  // `where` cannot see that a directory is missing, so it gives the path on that condition.
  const lacksDirectory = seen.stderr?.includes("No such file or directory") ?? false;
  const warned = diagnostics.some(({ reason }) => reason === "directory-not-created");
  assert.equal(warned, lacksDirectory, "the warning about a missing directory");
  assert.equal(lacksDirectory ? null : path, seen.written_to);
  assert.deepEqual(empty_files, seen.empty_files_left ?? []);
  assert.equal(
    diagnostics.some(({ code }) => code === "pattern-rejected"),
    seen.stderr?.startsWith("LLVM Profile Warning") ?? false,
    "a rejected pattern",
  );
}

export const whereSuite: Suite = {
  name: "where",
  async cases(corpus) {
    const core = await loadCore();
    const builds = {
      native: askNatively,
      wasm: async (question: Question): Promise<Answer> => core.ask("where", question),
    };
    const observations: Observation[] = JSON.parse(corpus.read("faults/paths.json").toString());
    return observations.flatMap((seen, index) =>
      seen.clang.flatMap((release) =>
        Object.entries(builds).map(([build, ask]) => ({
          name: `${index} ${seen.flag} (clang ${release}, ${build})`,
          check: async () => compare(await ask(questionOf(seen, release)), seen),
        })),
      ),
    );
  },
};
