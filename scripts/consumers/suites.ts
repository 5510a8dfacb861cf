import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inScratchFolder, type Suite } from "../conformance/suite.ts";
import { ALL_MODES, type Compiler, type Mode, pairsOf } from "./compiler.ts";
import { merge } from "./proflens.ts";

/** A case that has a path to merge into, in a folder of its own. */
const withOutput = (name: string, check: (output: string) => Promise<void>) => ({
  name,
  check: () => inScratchFolder((folder) => check(join(folder, "merged"))),
});

async function assertAsGoodAsOwnMerge(compiler: Compiler, mode: Mode, profile: string) {
  const expected = await compiler.compileWith(mode, compiler.ownMerge(mode));
  assert.match(expected.code, /"function_entry_count", i64 6300\}/, "the profile was not used");
  assert.deepEqual(await compiler.compileWith(mode, profile), { ...expected, warnings: "" });
  if (mode !== "front-end") return;
  const coverage = await compiler.coverageReport(compiler.ownMerge(mode));
  assert.match(coverage.report, /"count":6300,/, "llvm-cov found no counts");
  assert.deepEqual(await compiler.coverageReport(profile), coverage);
}

/** Each compiler makes the same code and the same coverage report from our merge as from its own. */
export const ownRunsSuite: Suite<Compiler[]> = {
  name: "own runs",
  cases: (compilers) =>
    compilers.flatMap((compiler) =>
      ALL_MODES.flatMap((mode) => {
        const llvm = `--llvm=${compiler.major}`;
        const routes = {
          "default version": [[]],
          "named release": [[llvm]],
          "by way of text": [["--text"], [llvm]],
        };
        return Object.entries(routes).map(([route, stages]) =>
          withOutput(`clang ${compiler.major}, ${mode}, ${route}`, async (output) => {
            for (const [stage, flags] of stages.entries()) {
              const inputs = stage === 0 ? compiler.runs(mode) : [output];
              assert.deepEqual(await merge([...inputs, ...flags], output), []);
            }
            await assertAsGoodAsOwnMerge(compiler, mode, output);
          }),
        );
      }),
    ),
};

/** Runs of two compilers, which no llvm-profdata merges, count as the reader's own runs do. */
export const mixedRunsSuite: Suite<Compiler[]> = {
  name: "mixed runs",
  cases: (compilers) =>
    pairsOf(compilers.filter(({ major }) => major < 22)).map(([other, reader]) =>
      withOutput(`clang ${other.major} with clang ${reader.major}`, async (output) => {
        const inputs = [other.run("front-end", "a"), reader.run("front-end", "b")];
        assert.deepEqual(await merge([...inputs, `--llvm=${reader.major}`], output), []);
        await assertAsGoodAsOwnMerge(reader, "front-end", output);
      }),
    ),
};

/** proflens warns of a hash scheme exactly when the compiler then discards functions. */
export const hashSchemeSuite: Suite<Compiler[]> = {
  name: "hash schemes",
  cases: (compilers) =>
    pairsOf(compilers).flatMap(([writer, reader]) => {
      const named = [`--llvm=${reader.major}`];
      return (writer.major < reader.major ? [named, []] : [named]).map((flags) =>
        withOutput(`clang ${writer.major} for clang ${reader.major} [${flags}]`, async (output) => {
          const ours = await merge([...writer.runs("front-end"), ...flags], output);
          const { warnings } = await reader.compileWith("front-end", output);
          assert.match(warnings, ours.length > 0 ? /out of date/ : /^$/);
          // Only a reader from before the clipping of hashes cannot be served.
          const differs = writer.major >= 22 && reader.major < 22;
          assert.deepEqual(ours, differs ? ["hash-scheme-differs"] : []);
        }),
      );
    }),
};

/** A compiler finds a local function, however the input spelt its name. */
export const localNamesSuite: Suite<Compiler[]> = {
  name: "local names",
  cases: (compilers) =>
    compilers.flatMap((compiler) =>
      [":", ";"].map((separator) =>
        withOutput(`clang ${compiler.major}, file${separator}name`, async (output) => {
          await merge([...compiler.runs("ir"), "--text"], output);
          const text = await readFile(output, "utf8");
          const localName = /program\.cc[:;]/g;
          assert.match(text, localName);
          await writeFile(output, text.replace(localName, `program.cc${separator}`));
          assert.deepEqual(await merge([output, `--llvm=${compiler.major}`], output), []);
          await assertAsGoodAsOwnMerge(compiler, "ir", output);
        }),
      ),
    ),
};
