import assert from "node:assert/strict";
import type { Suite } from "../conformance/suite.ts";
import { ALL_MODES, type Compiler, MODES } from "./compiler.ts";
import { checkStrictly, merge } from "./proflens.ts";
import { type Project, projectCase } from "./project.ts";

const TESTS = 8;

/** The code under test, of which each test program has a copy. */
const library = (extra: string) => `volatile int sink;
int parse(int n) { ${extra} if (n % 2) sink = n; return n > 9; }
int print(int n) { while (n-- > 0) sink++; return sink; }
int release(int n) { return n ? sink : 0; }
`;

/** Each has its own main and setUp. One forks, and its child exits at once. */
function testProgram(index: number): string {
  const steps = (call: string) =>
    Array.from({ length: index + 1 }, (_, k) => `if (sink < ${k + 99}) ${call}(${k});`).join("\n");
  return `int parse(int), print(int), fork(void), wait(int *);
extern volatile int sink;
void setUp(void) { ${steps("print")} }
int main(void) {
  ${index === 0 ? "if (fork() == 0) return 0; wait(0);" : ""}
  setUp();
  ${steps("parse")}
}
`;
}

async function runTest(project: Project, compiler: Compiler, index: number, flags: string[]) {
  const linked = [project.path("library"), "-Wl,--no-as-needed", project.path("idle.so")];
  await project.build(compiler, `test${index}`, testProgram(index), [...flags, ...linked]);
  await project.run(`test${index}`, `test${index}-%p-%m.profraw`);
}

/** As Cargo's test program for a crate without unit tests: the runtime, and nothing to count. */
async function runEmptyProgram(project: Project, compiler: Compiler, flags: string[]) {
  await project.build(compiler, "empty.o", "int main(void) {}\n", ["-c"]);
  const linked = [project.path("empty.o"), "-Wl,-u,__llvm_profile_runtime"];
  await project.build(compiler, "empty", "", [...flags, ...linked]);
  await project.run("empty", "empty-%p.profraw");
}

/** A build folder after a test suite, programs and sources included, passes `check --strict`. */
export const greenSuite: Suite<Compiler[]> = {
  name: "green suite",
  cases: (compilers) =>
    compilers.flatMap((compiler) =>
      ALL_MODES.map((mode) =>
        projectCase(`clang ${compiler.major}, ${mode}`, async (project) => {
          const flags = MODES[mode].generate;
          const idle = "int never_called(int n) { return n ? 1 : 2; }\n";
          await project.build(compiler, "idle.so", idle, [...flags, "-shared", "-fPIC"]);
          await project.build(compiler, "library", library(""), [...flags, "-c"]);
          for (let index = 0; index < TESTS; index++) {
            await runTest(project, compiler, index, flags);
          }
          // The runtime of clang 14 leaves 0 bytes for it, as a killed program does.
          const hasEmptyProgram = compiler.major > 14;
          if (hasEmptyProgram) await runEmptyProgram(project, compiler, flags);

          const green = await checkStrictly(project.folder);
          assert.equal(green.status, 0, green.text);
          assert.match(green.text, /note\[nothing-executed\]/, "the idle library wrote nothing");
          assert.equal(green.text.includes("note[no-functions]"), hasEmptyProgram);
          assert.deepEqual(await merge([project.folder], project.path("merged")), []);
          assert.equal((await checkStrictly(project.folder)).status, 0);

          const edited = library("for (int i = 0; i < n; ++i) sink--;");
          await project.build(compiler, "library", edited, [...flags, "-c"]);
          await runTest(project, compiler, 3, flags);
          const stale = await checkStrictly(project.folder);
          assert.equal(stale.status, 1, stale.text);
          assert.match(stale.text, /warning\[hash-mismatch\].*"parse".*test3-/);
        }),
      ),
    ),
};

const IS_KILLED = `int raise(int);
volatile int sink;
int main(void) { for (int i = 0; i < 7; ++i) sink++; raise(9); }
`;

/** What the advice for an empty file proposes gives the counts of a program that is killed. */
export const remedySuite: Suite<Compiler[]> = {
  name: "remedies",
  cases: (compilers) =>
    compilers.map((compiler) =>
      projectCase(`clang ${compiler.major}, continuous mode`, async (project) => {
        const { generate } = MODES["front-end"];
        await project.build(compiler, "app", IS_KILLED, generate);
        await assert.rejects(project.run("app", "lost.profraw"));
        const { text } = await checkStrictly(project.path("lost.profraw"));
        const flags = /build with `([^`]+)`/.exec(text.replace(/\s+/g, " "))?.[1];
        assert.ok(flags, text);
        await project.build(compiler, "app", IS_KILLED, [...generate, ...flags.split(" ")]);
        await assert.rejects(project.run("app", "kept%c.profraw"));
        const output = project.path("merged");
        assert.deepEqual(await merge([project.path("kept.profraw")], output), []);
        const { stdout } = await compiler.tool("llvm-profdata", ["show", output]);
        assert.match(stdout.toString(), /Maximum internal block count: 7\n/);
      }),
    ),
};
