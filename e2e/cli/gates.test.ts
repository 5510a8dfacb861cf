import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, fixtureBytes, folderWith, textRecord } from "./cli.ts";

const withKilledTest = () =>
  folderWith({ "a.profraw": fixtureBytes("ir.profraw"), "killed.profraw": "" });
const KILLED = "empty-raw-profile";

describeBothBuilds("--allow and --deny", (cli) => {
  test.each([
    [[], 0],
    [["--deny", KILLED], 1],
    [["--strict"], 1],
    [["--strict", "--allow", `truncated,${KILLED}`], 0],
  ])("check %j", (flags, status) => {
    expect(cli.run(["check", ...flags, "."], { cwd: withKilledTest() }).status).toBe(status);
  });

  test("an error cannot be allowed", () => {
    const cwd = folderWith({ cut: fixtureBytes("ir.profraw").subarray(0, 999) });
    expect(cli.run(["check", "--allow", "truncated", "cut"], { cwd }).status).toBe(1);
  });

  test("a killed test can fail a merge, which then writes nothing", () => {
    const cwd = withKilledTest();
    const { status, stderr } = cli.run(["merge", ".", "--deny", KILLED, "-o", "out"], { cwd });
    expect([status, existsSync(join(cwd, "out"))]).toEqual([1, false]);
    expect(stderr).toMatch(
      /killed\.profraw.*nothing was written, as `--deny` asks for empty-raw-profile/s,
    );
  });

  test("and coverage", () => {
    const names = ["flow.elf", "flow-a.profraw"];
    const files = Object.fromEntries(
      names.map((name) => [name, readFileSync(`e2e/fixtures/${name}`)]),
    );
    const cwd = folderWith({ ...files, "killed.profraw": "" });
    expect(cli.run(["coverage", "."], { cwd }).status).toBe(0);
    expect(cli.run(["coverage", ".", "--deny", KILLED], { cwd }).status).toBe(1);
  });
});

describeBothBuilds("diff", (cli) => {
  const base = textRecord("edited", [10]) + textRecord("idle", [30]) + textRecord("busy", [60]);
  const next = textRecord("edited", [10], 2) + textRecord("idle", [0]) + textRecord("busy", [60]);

  test.each([
    ["10", 0],
    ["9.9", 1],
  ])("--max-stale %s", (percent, status) => {
    const cwd = folderWith({ base, next });
    expect(cli.run(["diff", "base", "next", "--max-stale", percent], { cwd }).status).toBe(status);
  });

  test("lists what no longer runs", () => {
    const cwd = folderWith({ base, next });
    expect(cli.run(["diff", "base", "next"], { cwd }).stdout).toMatch(
      /no longer do:\n.*\n.* idle\n\n/,
    );
    const { no_longer_run } = JSON.parse(
      cli.run(["diff", "--json", "base", "next"], { cwd }).stdout,
    );
    expect(no_longer_run).toMatchObject({ total: 1, rows: [{ name: "idle" }] });
  });

  test("merges a folder, and fails on a bad run in it", () => {
    const runs = { "d/1.proftext": base, "d/2.proftext": base, "d/log": "PASS" };
    const cwd = folderWith({
      base,
      ...runs,
      "bad/1.proftext": base,
      "bad/2.proftext": "f\n1\n1\nx\n",
    });
    expect(JSON.parse(cli.run(["diff", "--json", "base", "d"], { cwd }).stdout)).toMatchObject({
      new: { name: "d" },
      new_total: "200",
    });
    const { status, stderr } = cli.run(["diff", "base", "bad"], { cwd });
    expect([status, stderr]).toEqual([1, expect.stringContaining("bad/2.proftext")]);
  });
});
