import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import type { Suite } from "../conformance/suite.ts";
import type { Compiler } from "./compiler.ts";
import { merge } from "./proflens.ts";
import { projectCase } from "./project.ts";

const SOURCE = `int scale(int x) {
  if (x > 100)
    return x / 7;
  return x * 3;
}
int rare(int);
int sum(int n, int (*step)(int)) {
  int total = 0;
  for (int i = 0; i < n; i++) {
    if (i % 9 == 0)
      total += rare(i);
    total += scale(i);
    total += step(i);
  }
  return total;
}
`;

/** The two runs disagree on which way the branches go. */
const runOf = (taken: number, calls: number) => `sum:${9 * calls}:${calls / 100}
 1: ${calls / 100}
 2: ${calls}
 3: ${calls}
 4: ${taken} rare:${taken}
 6: ${calls} scale:${calls}
 5: scale:${2 * calls}
  1: ${calls}
  2: ${taken}
  3: ${calls - taken}
scale:${2 * calls}:${calls}
 1: ${calls}
 2: ${taken}
 3: ${calls - taken}
`;

const ENCODINGS = [
  ["--text"],
  ["--binary"],
  ["--extbinary"],
  ["--extbinary", "--use-md5", "--compress-all-sections"],
];

/** Each compiler makes the same code from our merge of its sample profiles as from its own. */
export const sampleMergeSuite: Suite<Compiler[]> = {
  name: "sample merges",
  cases: (compilers) =>
    compilers.flatMap((compiler) =>
      ENCODINGS.map((encoding) =>
        projectCase(`clang ${compiler.major} ${encoding.join(" ")}`, async (project) => {
          const { path } = project;
          const llvmMerge = (args: string[], output: string) =>
            compiler.tool("llvm-profdata", [
              "merge",
              "--sample",
              ...encoding,
              ...args,
              "-o",
              path(output),
            ]);
          const codeFrom = (profile: string) =>
            project.compile(compiler, "sum", [
              "-O2",
              "-gline-tables-only",
              "-gno-record-command-line",
              `-fprofile-sample-use=${path(profile)}`,
            ]);
          await writeFile(path("sum.c"), SOURCE);
          for (const [name, text] of Object.entries({
            a: runOf(100, 90_000),
            b: runOf(7000, 8000),
          })) {
            await writeFile(path(name), text);
            await llvmMerge([path(name)], `${name}.afdo`);
          }
          await llvmMerge([path("a"), `--weighted-input=5,${path("b")}`], "theirs");
          const inputs = [path("a.afdo"), `--weighted-input=5,${path("b.afdo")}`];
          assert.deepEqual(await merge(inputs, path("ours")), []);

          const expected = await codeFrom("theirs");
          // 100 + 5 * 7000 calls of `rare`, to which some releases add 1.
          assert.match(expected.code, /"branch_weights", i32 3510[01]\b/, "no profile was used");
          assert.deepEqual(await codeFrom("ours"), expected);
          assert.notEqual((await codeFrom("a.afdo")).code, expected.code);
        }),
      ),
    ),
};
