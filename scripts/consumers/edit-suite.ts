import assert from "node:assert/strict";
import { execute, inScratchFolder, type Suite } from "../conformance/suite.ts";
import { NATIVE_CLI } from "../setup/products.ts";
import { ALL_MODES, type Compiler } from "./compiler.ts";

const addBranch = (source: string) =>
  source.replace("KEEP int is_leap(int year) {", "$& if (year == 7) sink = 3;");

/** One function of a real program is edited, and its source moved to another folder. */
export const editSuite: Suite<Compiler[]> = {
  name: "edits",
  cases: (compilers) =>
    compilers.flatMap((compiler) =>
      ALL_MODES.map((mode) => ({
        name: `clang ${compiler.major}, ${mode}`,
        check: () =>
          inScratchFolder(async (folder) => {
            const edited = await compiler.runEdited(mode, folder, addBranch);
            const { stdout } = await execute(NATIVE_CLI, [
              "diff",
              "--json",
              compiler.run(mode, "a"),
              edited,
            ]);
            const report = JSON.parse(stdout.toString());
            const named = (list: string) =>
              report[list].rows.map((row: { function: string }) =>
                row.function.replace(/ in .*/, ""),
              );
            assert.deepEqual(named("stale"), ["is_leap(int)"]);
            assert.deepEqual([named("added"), named("removed")], [[], []]);
            // A front end keeps only the file's own name.
            assert.deepEqual(named("renamed"), mode === "ir" ? ["local_function(int)"] : []);
            assert.equal(
              report.discarded_share,
              Number(report.stale.rows[0].base_total) / Number(report.base_total),
            );
          }),
      })),
    ),
};
