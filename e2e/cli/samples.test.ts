import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, fixture, folderWith } from "./cli.ts";

const [A, B, AB] = ["a.afdo", "b.txt", "ab.afdo"].map((name) =>
  resolve("e2e/fixtures/samples", name),
) as [string, string, string];
const heap = (name: string) => resolve("e2e/fixtures/heap", name);

describeBothBuilds("sample profiles", (cli) => {
  test.each([[[]], [["--sample"]], [["-sample", "-extbinary"]]])("merge %j", (flags) => {
    const output = join(folderWith(), "out.afdo");
    expect(cli.run(["merge", ...flags, B, A, "-o", output])).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(readFileSync(output)).toEqual(readFileSync(AB));
  });

  test("a folder that holds the output merges alike twice in a row", () => {
    const cwd = folderWith({
      "d/a.afdo": readFileSync(A),
      "d/b.afdo": readFileSync(B),
      "d/log": "x",
    });
    for (let run = 0; run < 2; run++) {
      expect(cli.run(["merge", "d", "-o", "d/all.afdo"], { cwd }).status).toBe(0);
      expect(readFileSync(join(cwd, "d/all.afdo"))).toEqual(readFileSync(AB));
    }
  });

  test("show, as text and as LLVM's JSON", () => {
    expect(cli.run(["show", A, "--function=main"]).stdout).toMatch(
      /^Function: main: 60390, 0, 2 sampled lines\n/,
    );
    expect(JSON.parse(cli.run(["show", "--json", A]).stdout)).toContainEqual(
      expect.objectContaining({ name: "main", total: 60390 }),
    );
  });

  test("diff has its gates, and refuses another kind", () => {
    expect(cli.run(["diff", A, A, "--min-overlap=100"]).status).toBe(0);
    expect(cli.run(["diff", A, B, "--min-overlap=50"]).status).toBe(1);
    const mixed = cli.run(["diff", A, fixture("temporal.profraw")]);
    expect([mixed.status, mixed.stdout + mixed.stderr]).toEqual([
      1,
      expect.stringMatching(/samples in ".*a.afdo" cannot go with .*temporal.profraw/),
    ]);
  });

  test.each([
    "--remapping-file=x",
    "--sample-trim-cold-context",
    "--output-size-limit=9",
    "--compbinary",
  ])("%s is refused by name", (flag) => {
    const { status, stderr } = cli.run(["merge", "--text", flag, A]);
    expect(status).toBe(2);
    expect(stderr).toContain(`${flag.split("=")[0]} is not supported`);
  });
});

describeBothBuilds("heap profiles", (cli) => {
  test("the sites of a raw file, with the names of its program", () => {
    const flags = ["--json", "--sort=count", "--topn=1", `--profiled-binary=${heap("pool.elf")}`];
    const { allocation_sites } = JSON.parse(
      cli.run(["show", heap("a.memprofraw"), ...flags]).stdout,
    );
    expect(allocation_sites).toMatchObject([{ allocations: "12", total_size: "720" }]);
    expect(allocation_sites[0].stack[1].name).toBe("_ZN4pool6bufferEm");
  });

  test("check takes the program beside one", () => {
    expect(cli.run(["check", "--strict", heap("a.memprofraw"), heap("pool.elf")]).status).toBe(0);
  });

  test("a merge keeps the data of indexed files, and refuses a raw one", () => {
    const output = join(folderWith(), "out.profdata");
    const merge = (...names: string[]) => cli.run(["merge", ...names.map(heap), "-o", output]);
    expect(merge("a.memprofdata", "b.memprofdata")).toMatchObject({ status: 0, stderr: "" });
    expect(merge("a.memprofraw").stderr).toContain("needs the program's line tables");
    expect(cli.run(["show", "--allocation-sites", output]).stdout).toContain("Allocations: 25\n");
  });
});

describeBothBuilds("order", (cli) => {
  test("lists the functions of the traces, and fails on another kind", () => {
    expect(cli.run(["order", fixture("temporal.profraw")]).stdout).toMatch(/^main$/m);
    expect(cli.run(["order", A])).toMatchObject({ status: 1, stdout: "" });
  });
});
