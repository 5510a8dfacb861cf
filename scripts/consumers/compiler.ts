import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execute } from "../conformance/suite.ts";
import { condaEnvironment } from "../setup/conda.ts";
import { run } from "../setup/process.ts";

const PROGRAM = "scripts/consumers/program.cc";

/** For each kind of instrumentation, the flags that make a profile and those that use one. */
export const MODES = {
  "front-end": {
    generate: ["-fprofile-instr-generate", "-fcoverage-mapping"],
    use: (profile: string) => [`-fprofile-instr-use=${profile}`, "-Wprofile-instr-missing"],
  },
  ir: {
    generate: ["-fprofile-generate"],
    use: (profile: string) => [`-fprofile-use=${profile}`, "-mllvm", "-pgo-warn-missing-function"],
  },
};

export type Mode = keyof typeof MODES;
export const ALL_MODES = Object.keys(MODES) as Mode[];

/** One release of clang with its tools, and two runs of the program in each mode. */
export class Compiler {
  readonly major: number;
  readonly #tools: string;
  readonly #folder: string;

  constructor(release: string, scratch: string) {
    this.major = Number.parseInt(release, 10);
    const packages = ["clang", "compiler-rt", "llvm-tools"].map((name) => `${name}=${release}`);
    this.#tools = join(condaEnvironment(`clang-${this.major}`, packages), "bin");
    this.#folder = join(scratch, release);
    mkdirSync(this.#folder);
    for (const mode of ALL_MODES) {
      const program = join(this.#folder, mode);
      run(join(this.#tools, "clang"), [...this.#common, ...MODES[mode].generate, "-o", program]);
      for (const name of ["a", "b"] as const) {
        run(program, [name], { env: { LLVM_PROFILE_FILE: this.run(mode, name) } });
      }
      const merge = ["merge", ...this.runs(mode), "-o", this.ownMerge(mode)];
      run(join(this.#tools, "llvm-profdata"), merge);
    }
  }

  /** Without RTTI and exceptions the program needs no C++ library. */
  readonly #common = [PROGRAM, "-O2", "-fno-rtti", "-fno-exceptions"];

  run = (mode: Mode, name: "a" | "b") => join(this.#folder, `${mode}-${name}.profraw`);
  runs = (mode: Mode) => [this.run(mode, "a"), this.run(mode, "b")];
  ownMerge = (mode: Mode) => join(this.#folder, `${mode}.profdata`);

  /** The optimised IR, in which every count that the compiler took from the profile shows. */
  async compileWith(mode: Mode, profile: string): Promise<{ code: string; warnings: string }> {
    const flags = [...MODES[mode].use(profile), "-S", "-emit-llvm", "-o", "-"];
    const { stdout, stderr } = await this.tool("clang", [...this.#common, ...flags]);
    return { code: stdout.toString(), warnings: stderr };
  }

  /** Builds the program with an edit to its source, and gives the profile of its run "a". */
  async runEdited(mode: Mode, folder: string, edit: (source: string) => string): Promise<string> {
    const [, ...flags] = this.#common;
    const [source, program, profile] = ["program.cc", "edited", "edited.profraw"].map((name) =>
      join(folder, name),
    ) as [string, string, string];
    writeFileSync(source, edit(readFileSync(PROGRAM, "utf8")));
    await this.tool("clang", [source, ...flags, ...MODES[mode].generate, "-o", program]);
    run(program, ["a"], { env: { LLVM_PROFILE_FILE: profile } });
    return profile;
  }

  async coverageReport(profile: string): Promise<{ report: string; warnings: string }> {
    const args = ["export", join(this.#folder, "front-end"), `--instr-profile=${profile}`];
    const { stdout, stderr } = await this.tool("llvm-cov", args);
    return { report: stdout.toString(), warnings: stderr };
  }

  /** Runs clang or an LLVM tool of this release, which must succeed. */
  async tool(name: string, args: string[]) {
    const outcome = await execute(join(this.#tools, name), args);
    assert.equal(outcome.status, 0, outcome.stderr);
    return outcome;
  }
}

export const pairsOf = (compilers: Compiler[]) =>
  compilers.flatMap((first) =>
    compilers.filter((second) => second !== first).map((second) => [first, second] as const),
  );
