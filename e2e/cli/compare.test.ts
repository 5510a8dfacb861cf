import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, fixture, folderWith, textRecord } from "./cli.ts";

const FILES = {
  base:
    textRecord("hot", [600, 300]) + textRecord("edited", [60]) + textRecord("/old/a.c;local", [40]),
  next:
    textRecord("hot", [100, 50]) +
    textRecord("edited", [10], 2) +
    textRecord("a.c;local", [7]) +
    textRecord("\x1b[31mnew", [0]),
  empty: "",
};

describeBothBuilds("diff and overlap", (cli) => {
  const run = (...args: string[]) => cli.run(args, { cwd: folderWith(FILES) });

  test("diff gives the figures and the culprits, and passes unless a threshold is set", () => {
    const { status, stdout } = run("diff", "base", "next");
    expect(status).toBe(0);
    expect(stdout).toContain(
      "overlap:      89.820%\ntotal count:  1000 -> 167, 16.700% of the base's",
    );
    expect(stdout).toContain(
      "1 function with 6.000% of the base's counts, which a compiler would now discard",
    );
    expect(stdout).toMatch(/ 900 +150 +changed +hot\n/);
    expect(stdout).toContain("(by its path prefix: was /old/a.c;local)");
    expect(stdout).toContain("\\x1b[31mnew");
  });

  test("a gate fails with each reason", () => {
    const { status, stdout } = run(
      "diff",
      "base",
      "next",
      "--min-overlap",
      "95%",
      "--min-total=50",
    );
    expect(status).toBe(1);
    expect(stdout).toContain(
      "error[threshold-missed]: the overlap is 89.820%, below the minimum of 95%",
    );
    expect(stdout).toContain("the total count is 16.700% of the base's, below the minimum of 50%");
    expect(run("diff", "base", "next", "--min-overlap=89.8", "--min-total=16.7").status).toBe(0);
  });

  test.each(["x", "-1", "101", "nan", "", "9,5"])("--min-overlap=%s is wrong usage", (percent) => {
    expect(run("diff", "base", "next", `--min-overlap=${percent}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is not a percentage"),
    });
  });

  test("the JSON has the lists, and one function's counters", () => {
    const report = JSON.parse(
      run("diff", "--json", "base", "next", "--top=1", "--function=hot").stdout,
    );
    expect(report).toMatchObject({
      passed: true,
      total_ratio: 0.167,
      stale: { total: 1, rows: [{ name: "edited" }] },
      by_difference: { total: 4, rows: [{ name: "edited" }] },
      functions: [
        {
          counters: [
            { base: "600", new: "100" },
            { base: "300", new: "50" },
          ],
        },
      ],
    });
  });

  test.each(["diff", "overlap"])("%s names an empty input as empty", (command) => {
    const { status, stderr } = run(command, "base", "empty");
    expect(status).toBe(1);
    expect(stderr).toMatch(/error\[empty-raw-profile\].*\n +--> empty/);
  });

  test("profiles of two versions and two formats compare", () => {
    expect(
      run("diff", fixture("ir.profraw"), fixture("ir.proftext"), "--min-overlap=100").status,
    ).toBe(0);
    expect(run("diff", fixture("clang-14.profraw"), fixture("ir.profdata")).stdout).toContain(
      "(raw version 8",
    );
  });

  test("overlap writes LLVM's report to a file", () => {
    const cwd = folderWith(FILES);
    expect(cli.run(["overlap", "base", "next", "-o", "out", "-function=hot"], { cwd }).stdout).toBe(
      "",
    );
    const report = readFileSync(join(cwd, "out"), "utf8");
    expect(report).toContain(
      "  Function: hot (Hash=1)\n  # of edge counters overlap: 2\n  Edge profile overlap: 100.000%",
    );
    expect(report).toContain(
      "  # of functions mismatch: 1\n  # of functions only in test_profile: 2\n",
    );
  });

  test("show tells where the counts are, and exports a filtered table", () => {
    const [plain] = JSON.parse(run("show", "--json", "next").stdout).exploration;
    expect(plain).toMatchObject({
      never_run: 1,
      hot_threshold: "7",
      treemap: [{ label: "hot", total: "150" }, {}, { label: "a.c" }],
    });
    const cwd = folderWith({ a: textRecord("=1+1", [0]) + textRecord("ran") });
    const [, ...rows] = cli
      .run(["show", "a", "--csv", "--only=never-run"], { cwd })
      .stdout.trim()
      .split("\n");
    expect(rows).toEqual([`"'=1+1","'=1+1","","0x0000000000000001",false,1,0,0,0`]);
  });

  test("a merge's report may replace neither its output nor an input", () => {
    for (const report of ["out", "./base"]) {
      expect(run("merge", "base", "-o", "out", "--report", report).status).toBe(2);
    }
  });
});
