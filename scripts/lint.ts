// npm run lint [-- --fix] [FILE...]: formatters, linters and the type checker.
// Naming files narrows clang-tidy, the slow one, to those.

import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";
import { parseArgs, promisify } from "node:util";
import { configureForAnalysis } from "./setup/cmake.ts";
import { condaEnvironment } from "./setup/conda.ts";
import { run, ScriptError } from "./setup/process.ts";
import { buildCore } from "./setup/products.ts";
import { ensureToolchain } from "./setup/toolchain.ts";

const { values, positionals } = parseArgs({
  options: { fix: { type: "boolean" } },
  allowPositionals: true,
});
const { program, env } = ensureToolchain();

function projectFiles(...patterns: string[]): string[] {
  const listing = ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns];
  return execFileSync("git", listing, { encoding: "utf8" }).split("\n").filter(existsSync);
}

/** Tests and programs stand alone. The rest is read a folder at a time, as it is compiled. */
function units(files: string[]): string[][] {
  const byFolder = new Map<string, string[]>();
  for (const file of files) {
    const unit = /^cpp\/(tests|fuzz|wasm)\//.test(file) ? file : dirname(file);
    byFolder.set(unit, [...(byFolder.get(unit) ?? []), file]);
  }
  return [...byFolder.values()].sort((a, b) => b.length - a.length);
}

async function tidy(files: string[]): Promise<void> {
  // From 22 on it skips the system's headers, which makes it several times faster.
  const clangTidy = `${condaEnvironment("clang-tidy", ["clang-tools=22.1.0", "clang=22.1.0"])}/bin/clang-tidy`;
  const { native, wasm } = configureForAnalysis();
  const failed: string[] = [];
  const queue = units(files).values();
  const work = async () => {
    for (const unit of queue) {
      const [neighbours, file = ""] = [unit.slice(0, -1), unit.at(-1)];
      const included = neighbours.map((other) => `--extra-arg=--include=${resolve(other)}`);
      const flags = file.startsWith("cpp/wasm/") ? wasm : native;
      const args = ["--quiet", "-p", flags, ...included, file];
      await promisify(execFile)(clangTidy, args, { env }).catch((error) => {
        console.error(error.stdout || error.message);
        failed.push(neighbours.length > 0 ? dirname(file) : file);
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new ScriptError(`clang-tidy objects to ${failed.join(", ")}`);
  console.log(`clang-tidy: ${files.length} files are clean`);
}

const formatMode = values.fix ? ["-i"] : ["--dry-run", "--Werror"];
run(program("clang-format"), [...formatMode, ...projectFiles("*.cpp", "*.hpp")]);
run("biome", [...(values.fix ? ["check", "--write"] : ["ci"]), "--error-on-warnings"]);
const pythonTools = condaEnvironment("python-lint", ["ruff=0.16.9", "mypy=2.3.0"]);
const pythonFiles = projectFiles("*.py");
run(`${pythonTools}/bin/ruff`, ["format", ...(values.fix ? [] : ["--check"]), ...pythonFiles]);
run(`${pythonTools}/bin/ruff`, ["check", ...pythonFiles]);
if (!values.fix) {
  run(`${pythonTools}/bin/mypy`, ["--strict", ...pythonFiles]);
  const ciTools = `${condaEnvironment("ci-lint", ["actionlint=1.7.12", "shellcheck=0.11.0"])}/bin`;
  run(`${ciTools}/actionlint`, ["-shellcheck", `${ciTools}/shellcheck`]);
  run(`${ciTools}/shellcheck`, [".ci/run", ...projectFiles("*.sh")]);
  await buildCore(); // It generates types.
  run("tsc", []);
  await tidy(positionals.length > 0 ? positionals : projectFiles("*.cpp"));
}
