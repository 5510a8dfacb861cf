// Runs that hold only counters, merged and shown with the programs that have their records.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, fixtureBytes, folderWith } from "./cli.ts";

const bytesOf = (name: string) => readFileSync(join("e2e/fixtures/correlation", name));
const BY_LLVM = bytesOf("merged.proftext").toString();
const runsOf = (build: string) => ({
  "runs/a.profraw": bytesOf(`${build}-a.profraw`),
  "runs/b.proflite": bytesOf(`${build}-b.profraw`),
});

describeBothBuilds("correlation", (cli) => {
  const merge = (line: string, cwd: string) =>
    cli.run(["merge", "--text", ...line.split(" ")], { cwd });
  const programs = () =>
    folderWith({
      ...runsOf("zstd"),
      "bin/app": bytesOf("zstd.debug"),
      "bin/other": bytesOf("split.debug"),
      "app.dSYM/Contents/Info.plist": "<?xml version='1.0'?>",
      "app.dSYM/Contents/Resources/DWARF/app": bytesOf("zstd.debug"),
      "whole.profraw": fixtureBytes("ir.profraw"),
    });

  test.each([
    "runs --debug-info bin/app",
    "-binary-file=bin/app runs",
    "--debug-info=app.dSYM runs",
    "--debug-info=bin/other --debug-info=bin/app runs",
    "bin/app runs",
    "runs bin -j2",
  ])("`merge %s` gives LLVM's profile", (line) => {
    const { status, stdout, stderr } = merge(line, programs());
    expect({ status, stdout }).toEqual({ status: 0, stdout: BY_LLVM });
    expect(stderr).not.toMatch(/warning/);
  });

  test("only the programs that no run needed are set aside", () => {
    const cwd = programs();
    const setAside = (line: string) => {
      expect(merge(`${line} --report report.json`, cwd).status).toBe(0);
      const report = JSON.parse(readFileSync(join(cwd, "report.json"), "utf8"));
      return report.set_aside.map(({ name }: { name: string }) => name);
    };
    expect(setAside("runs bin")).toEqual(["bin/other"]);
    expect(setAside("runs bin --debug-info ./bin/app")).toEqual(["bin/other"]);
    expect(setAside("runs bin/other bin/app")).toEqual(["bin/other"]);
    expect(setAside("whole.profraw bin")).toEqual(["bin/app", "bin/other"]);
  });

  test.each([
    ["runs", /error\[missing-correlation-info\].*proflens merge --debug-info=PROGRAM/s],
    ["runs --debug-info bin/other", /error\[wrong-program\].*bin\/other has [0-9a-f]{16}/],
    ["whole.profraw bin/app", /error\[not-a-profile\]/],
    ["runs --debug-info absent", /absent: /],
    ["runs --debug-info whole.profraw", /whole.profraw: --binary-file and --debug-info take a/],
  ])("`merge %s` fails, and says why", (line, complaint) => {
    expect(merge(line, programs())).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(complaint),
    });
  });

  test("a damaged zstd stream is named", () => {
    const damaged = Buffer.from(
      bytesOf("zstd.debug").toString("hex").replaceAll("28b52ffd", "28b52ffe"),
      "hex",
    );
    const { status, stderr } = merge("runs app", folderWith({ ...runsOf("zstd"), app: damaged }));
    expect(status).toBe(1);
    expect(stderr).toMatch(/the section \.debug_\w+ of the program app cannot be inflated/);
  });

  test("split DWARF is read from beside the program, and a missing file is named", () => {
    const files = {
      ...runsOf("split"),
      "bin/app": bytesOf("split.debug"),
      "bin/main.dwo": bytesOf("main.dwo"),
    };
    const whole = folderWith({ ...files, "bin/machine.dwo": bytesOf("machine.dwo") });
    expect(merge("runs bin/app", whole).stdout).toBe(BY_LLVM);
    const { status, stderr } = merge("runs bin/app", folderWith(files));
    expect(status).toBe(1);
    expect(stderr).toContain("split DWARF, and its .dwo file machine.dwo cannot be opened");
  });

  test("show lists a run's functions, and does not write over the program", () => {
    const cwd = programs();
    const show = ["show", "runs/a.profraw", "--all-functions", "--debug-info=bin/app"];
    const { status, stdout } = cli.run(show, { cwd });
    expect(status).toBe(0);
    expect(stdout).toContain(`Total functions: ${BY_LLVM.split("# Func Hash").length - 1}\n`);
    expect(stdout).toContain("  twice:\n");
    expect(cli.run([...show, "-o", "bin/app"], { cwd }).status).toBe(2);
  });
});
