import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execute, inScratchFolder, type Suite } from "../conformance/suite.ts";
import { ensureGenhtml } from "../setup/genhtml.ts";
import { run } from "../setup/process.ts";
import { NATIVE_CLI } from "../setup/products.ts";
import { type Compiler, MODES } from "./compiler.ts";

/** Its true counts are such that genhtml would take them for contradictions. */
const PROGRAM = `int never_called(int v) { return v ? 1 : 2; }
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
template <typename T> T half(T v) {
  if (v > 10) return v / 2;
  return v;
}
template <typename F> int call_if(bool wanted, F f) { return wanted ? f(1) : 0; }
int main(int argc, char**) {
  int sum = half(20) + half(2L);
  sum += call_if(argc > 5, [](int v) { return v; });
  sum += call_if(argc > 5, [](int v) {
    return v + 1;
  });
  if (argc > 0 ||
      sum > 3) {
    sum = LARGER(sum, 3);
  } else if (argc < -1) {
    sum = 0;
  }
  if (argc > 7) return 1;  // LCOV_EXCL_LINE
  return sum == 12345;
}
`;

async function check(compiler: Compiler, genhtml: [string, ...string[]], folder: string) {
  const inFolder = (name: string) => join(folder, name);
  writeFileSync(inFolder("main.cc"), PROGRAM);
  const flags = [...MODES["front-end"].generate, "-std=c++14", "-fno-exceptions"];
  await compiler.tool("clang", [inFolder("main.cc"), ...flags, "-o", inFolder("main")]);
  run(inFolder("main"), [], { env: { LLVM_PROFILE_FILE: inFolder("run.profraw") } });
  const report = (...args: string[]) => execute(NATIVE_CLI, ["coverage", folder, ...args]);
  const { totals } = JSON.parse((await report("--format=json")).stdout.toString());
  assert.equal((await report("--format=lcov", "-o", inFolder("out.lcov"))).status, 0);

  const [program, ...first] = genhtml;
  const version = await execute(program, [...first, "--version"]);
  assert.match(version.stdout.toString(), /version 2\./);
  const args = [inFolder("out.lcov"), "--branch-coverage", "-o", inFolder("html")];
  const { status, stdout, stderr } = await execute(program, [...first, ...args]);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  for (const name of ["lines", "functions", "branches"]) {
    const figure = `(${totals[name].covered} of ${totals[name].count} ${name})`;
    assert.ok(stdout.includes(figure), `genhtml does not count ${figure}:\n${stdout}`);
  }
}

/** genhtml 2 takes our lcov without a word, and arrives at our totals. */
export const genhtmlSuite: Suite<Compiler[]> = {
  name: "genhtml",
  cases: (compilers) => {
    const genhtml = ensureGenhtml();
    return compilers.map((compiler) => ({
      name: `clang ${compiler.major}`,
      check: () => inScratchFolder((folder) => check(compiler, genhtml, folder)),
    }));
  },
};
