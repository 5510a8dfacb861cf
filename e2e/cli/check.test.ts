import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { describeBothBuilds, fixture, fixtureBytes, folderWith, textRecord } from "./cli.ts";

const raw = fixtureBytes("ir.profraw");

describeBothBuilds("check", (cli) => {
  const checkJson = (args: string[], cwd?: string) => {
    const { status, stdout, stderr } = cli.run(["check", "--json", ...args], { cwd });
    expect(stderr).toBe("");
    return { status, report: JSON.parse(stdout) };
  };

  test("says what a healthy file is and which releases read it", () => {
    const cwd = folderWith({ "a.profraw": raw });
    expect(cli.run(["check", "a.profraw"], { cwd })).toEqual({
      status: 0,
      stderr: "",
      stdout:
        "a.profraw: raw version 10, IR instrumentation, 30 functions\n" +
        "  written and read by LLVM 19 to 22, Rust 1.82 to 1.98, Xcode 16.3 (probably up to 26), " +
        "NDK probably r29 to r30\n" +
        "  names compressed: an llvm-profdata that was built without zlib cannot read them\n" +
        "1 file checked: 1 fine, 0 with warnings, 0 with errors\n",
    });
  });

  test("goes by content, also inside gzip", () => {
    const cwd = folderWith({
      "1.txt": raw,
      "2.profraw": fixtureBytes("ir.profdata"),
      "3.profdata": fixtureBytes("ir.proftext"),
      "4": gzipSync(raw),
    });
    const { status, report } = checkJson(["."], cwd);
    expect(status).toBe(0);
    expect(report).toMatchObject({
      schema: 1,
      files: [
        { format: "raw", version: 10, gzip: false, functions: 30, diagnostics: [] },
        { format: "indexed", version: 13 },
        { format: "text", version: null },
        { format: "raw", version: 10, gzip: true },
      ],
      diagnostics: [],
    });
  });

  test("gives the place of a fault, goes on, and exits with 1", () => {
    const cwd = folderWith({ cut: raw.subarray(0, 1000), typo: "f\n1\n1\nten\n", whole: raw });
    const { status, stdout } = cli.run(["check", "cut", "typo", "whole"], { cwd });
    expect(status).toBe(1);
    expect(stdout).toContain("error[truncated]: the file is cut short in the data section");
    expect(stdout).toContain("  --> cut, data section, offset 1000\n");
    expect(stdout).toContain("  --> typo:4\n");
    expect(stdout).toContain("3 files checked: 1 fine, 0 with warnings, 2 with errors\n");
    expect(checkJson(["cut"], cwd).report.files[0]).toMatchObject({
      functions: null,
      diagnostics: [
        {
          code: "truncated",
          severity: "error",
          llvm_error: "bad_header",
          section: "data",
          offset: 1000,
          length: 0,
        },
      ],
    });
  });

  test("judges the version for the release that --llvm names", () => {
    const old = fixture("clang-14.profraw");
    expect(cli.run(["check", "--llvm", "17.0.6", old]).status).toBe(0);
    const { status, stdout } = cli.run(["check", "--llvm=22", old]);
    expect(status).toBe(1);
    expect(stdout).toContain("found 8, expected 10: the file is older than LLVM 22");
    expect(stdout).toContain("docs/compatibility.md");
    const { report } = checkJson(["--llvm", "21", fixture("ir.profdata")]);
    expect(report.files[0].diagnostics[0].code).toBe("indexed-version-too-new");
  });

  test("fails on an empty file only with --strict, or if it is named .profdata", () => {
    const cwd = folderWith({ "a.profraw": "", "a.profdata": "" });
    const lenient = cli.run(["check", "a.profraw"], { cwd });
    expect(lenient.status).toBe(0);
    expect(lenient.stdout).toContain("warning[empty-raw-profile]");
    expect(cli.run(["check", "--strict", "a.profraw"], { cwd }).status).toBe(1);
    expect(cli.run(["check", "a.profdata"], { cwd }).status).toBe(1);
  });

  test("does not fail on a note, even with --strict", () => {
    const { status, stdout } = cli.run(["check", "--strict", "-"], {
      input: Buffer.concat([raw, raw]),
    });
    expect(status).toBe(0);
    expect(stdout).toContain("note[concurrent-writers]");
  });

  test("searches directories in the order of their names, without following a loop", () => {
    const cwd = folderWith({ "d/z.profraw": raw, "d/sub/größe": raw, "d/a b": raw });
    symlinkSync("..", join(cwd, "d/sub/up"));
    symlinkSync("z.profraw", join(cwd, "d/link"));
    const { files } = checkJson(["d"], cwd).report;
    expect(files.map(({ name }: { name: string }) => name)).toEqual([
      "d/a b",
      "d/sub/größe",
      "d/z.profraw",
    ]);
  });

  test("does not pass a directory with nothing in it", () => {
    const cwd = folderWith();
    mkdirSync(join(cwd, "none"));
    expect(cli.run(["check", "none"], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^error\[not-a-profile\]: no profile was found/),
    });
  });

  test("reports a missing file among the others", () => {
    const { status, report } = checkJson(["gone", "a"], folderWith({ a: raw }));
    expect(status).toBe(1);
    expect(report.files).toMatchObject([
      {
        diagnostics: [{ code: "unreadable", message: "the file does not exist" }],
      },
      { status: "ok" },
    ]);
  });

  test("lets no name of a file or a function command the terminal", () => {
    const cwd = folderWith({ "d/\x1b[2J\n.proftext": textRecord("\x1b]0;title\x07", []) });
    const { stdout } = cli.run(["check", "d"], { cwd });
    expect(stdout).toContain("  --> d/\\x1b[2J\\x0a.proftext:3\n");
    expect(stdout).toContain('in function "\\x1b]0;title\\x07"');
    expect(stdout + cli.run(["check", "--json", "d"], { cwd }).stdout).not.toContain("\x1b");
  });
});
