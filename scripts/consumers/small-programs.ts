import assert from "node:assert/strict";
import type { Suite } from "../conformance/suite.ts";
import { type Compiler, MODES, pairsOf } from "./compiler.ts";
import { merge, mergeFindings } from "./proflens.ts";
import { projectCase } from "./project.ts";

const CALLS_STATIC = `volatile int sink, calls = CALLS;
__attribute__((noinline)) static void hot(int n) { if (n % 3) sink = n; else if (n > 50) sink++; }
int main(void) { for (int i = 0; i < calls; ++i) hot(i); }
`;

/** Clang 14 names a static function `file:f` and later ones `file;f`. The reader sees all calls. */
export const staticFunctionSuite: Suite<Compiler[]> = {
  name: "static function",
  cases: (compilers) =>
    pairsOf(compilers).map(([other, reader]) =>
      projectCase(`clang ${other.major} with clang ${reader.major}`, async (project) => {
        for (const [compiler, calls] of [
          [other, 3000],
          [reader, 30],
        ] as const) {
          const flags = ["-O1", `-DCALLS=${calls}`, ...MODES.ir.generate];
          await project.build(compiler, "app", CALLS_STATIC, flags);
          await project.run("app", `runs/${calls}.profraw`);
        }
        const output = project.path("merged");
        const warnings = await merge([project.path("runs"), `--llvm=${reader.major}`], output);
        const haveOneRawVersion = Math.min(other.major, reader.major) >= 19;
        assert.deepEqual(warnings, haveOneRawVersion ? [] : ["two-raw-versions"]);
        const flags = ["-O1", "-DCALLS=1", ...MODES.ir.use(output)];
        const compiled = await project.compile(reader, "app", flags);
        // The first branch splits the 3,030 calls. Clang 14 estimates the entry count anew.
        assert.match(compiled.code, /"branch_weights", i32 1010, i32 2020\}/);
        assert.equal(compiled.warnings, "");
      }),
    ),
};

const SMALL_PROGRAMS = 48;

/** Its one function is just large enough to have an MD5 for a hash, whose top bits are chance. */
function smallProgram(index: number): string {
  const tests = Array.from({ length: 12 + index }, (_, k) => `if (n % ${k + 2} == 0) sum += v;`);
  return `volatile int v, n = 6;\nint main(void) { int sum = 0;\n${tests.join("\n")}\nreturn sum; }\n`;
}

/** The default version opens in the release that made the run, however little its hashes show. */
export const defaultVersionSuite: Suite<Compiler[]> = {
  name: "default version",
  cases: (compilers) =>
    compilers.flatMap((compiler) =>
      Array.from({ length: SMALL_PROGRAMS }, (_, index) =>
        projectCase(`clang ${compiler.major}, program ${index}`, async (project) => {
          const { generate, use } = MODES["front-end"];
          await project.build(compiler, "app", smallProgram(index), generate);
          await project.run("app", "app.profraw");
          const [run, output] = [project.path("app.profraw"), project.path("merged")];
          const reasons = (await mergeFindings([run], output)).map(({ reason }) => reason);
          const coverage = ["export", project.path("app"), `--instr-profile=${output}`];
          const { stdout, stderr } = await compiler.tool("llvm-cov", coverage);
          assert.match(stdout.toString(), /"functions":\{"count":1,"covered":1,/);
          assert.equal(stderr, "");
          // One hash cannot prove clang 22. The merge must say so, and its advice must work.
          if (compiler.major >= 22) {
            assert.deepEqual(reasons, ["version-in-doubt"]);
            assert.deepEqual(await merge([run, `--llvm=${compiler.major}`], output), []);
          }
          const { code, warnings } = await project.compile(compiler, "app", use(output));
          assert.match(code, /"function_entry_count", i64 1\}/);
          assert.equal(warnings, "");
        }),
      ),
    ),
};
