import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, folderWith, textRecord } from "./cli.ts";
import { mappedProgram, sized, uleb } from "./mapped-program.ts";

/** It spans the first line of this file. */
const functionIn = (name: string, path: string) => ({
  name,
  mapping: uleb(1, 1, 0, 1, 1, 1, 1, 0, 2),
  paths: { count: 2, list: Buffer.concat(["/built/elsewhere", path].map(sized)) },
});

describeBothBuilds("coverage of a tree that has moved", (cli) => {
  test("a link below --sources makes two paths one file, and a like ending does not", () => {
    const cwd = folderWith({
      program: mappedProgram([
        functionIn("f", "linked/u.h"),
        functionIn("g", "include/u.h"),
        functionIn("h", "vendor/include/u.h"),
      ]),
      "a.proftext": textRecord("f"),
      "tree/include/u.h": "{}\n",
    });
    symlinkSync("include", join(cwd, "tree/linked"));
    const args = ["coverage", "program", "a.proftext", "--sources=tree", "--format=json"];
    const { files, totals } = JSON.parse(cli.run(args, { cwd }).stdout);
    expect(files.map(({ path }: { path: string }) => path)).toEqual([
      "/built/elsewhere/include/u.h",
      "/built/elsewhere/vendor/include/u.h",
    ]);
    expect(totals.lines).toMatchObject({ covered: 1, count: 2 });
  });
});
