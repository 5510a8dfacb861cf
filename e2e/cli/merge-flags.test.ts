// `merge` in the place of llvm-profdata: its flags, in the spellings that scripts use.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, fixture, folderWith, textRecord } from "./cli.ts";
import { countsIn, INDEXED_MAGIC } from "./merging.ts";

const FILES = {
  a: textRecord("f", [1]) + textRecord("idle", [0]),
  "runs/b": textRecord("f", [10]),
  "runs/deeper/c d": textRecord("f", [100]),
  "with,comma": textRecord("f", [1000]),
  bad: "f\nx\n",
  list: "# a comment\nruns/b\r\n\n2,runs/deeper/c d\nwith,comma\n",
  arguments: "-sparse 'runs/deeper/c d'\n@more",
  more: '"runs/b" runs/deeper/c\\ d\n',
};

describeBothBuilds("merge's flags", (cli) => {
  test.each([
    ["-sparse", { f: 1 }],
    ["--sparse", { f: 1 }],
    ["--sparse=true", { f: 1 }],
    ["-sparse=1", { f: 1 }],
    ["-sparse=false", { f: 1, idle: 0 }],
    ["--instr -j 2 runs/b", { f: 11, idle: 0 }],
    ["-instr -j=1 runs", { f: 111, idle: 0 }],
    ["-j2 runs/b", { f: 11, idle: 0 }],
    ["--num-threads=3 runs/", { f: 111, idle: 0 }],
    ["-num-threads 0 a", { f: 2, idle: 0 }],
    ["-f list", { f: 1211, idle: 0 }],
    ["-f=list", { f: 1211, idle: 0 }],
    ["--input-files=list", { f: 1211, idle: 0 }],
    ["-input-files list runs/b", { f: 1221, idle: 0 }],
    ["--weighted-input=3,runs/b -weighted-input=2,with,comma", { f: 2031, idle: 0 }],
    ["-weighted-input 3,runs a", { f: 332, idle: 0 }],
    ["@arguments", { f: 211 }],
    ["--function=^i", { idle: 0 }],
    ["-function f|e -no-function=idle", { f: 1 }],
    ["--no-function ^f$", { idle: 0 }],
    ["--failure-mode=all bad", { f: 1, idle: 0 }],
    ["-failure-mode warn bad", { f: 1, idle: 0 }],
    ["-failure-mode=any", { f: 1, idle: 0 }],
  ])("takes %s", (flags, counts) => {
    const args = ["merge", "-text", "a", ...flags.split(" "), "-o", "-"];
    const { status, stdout } = cli.run(args, { cwd: folderWith(FILES) });
    expect([status, countsIn(stdout)]).toEqual([0, counts]);
  });

  test.each([
    ["-o out", INDEXED_MAGIC],
    ["-o=out --binary", INDEXED_MAGIC],
    ["-output=out --text -binary", INDEXED_MAGIC],
    ["--output out --text", "f\n# Func"],
  ])("writes a file with %s", (flags, start) => {
    const cwd = folderWith(FILES);
    const outcome = cli.run(["merge", ...flags.split(" "), "--llvm", "22", "a"], { cwd });
    expect(outcome).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(readFileSync(join(cwd, "out"), "latin1").slice(0, 8)).toBe(start);
  });

  test("keeps the names of vtables on request", () => {
    const args = ["merge", "--text", fixture("vtable.profraw")];
    expect(cli.run(args).stdout).not.toContain("_ZTV6Square:");
    expect(cli.run([...args, "-keep-vtable-symbols"]).stdout).toContain("_ZTV6Square:");
  });

  test("limits temporal traces", () => {
    const limits = [
      "--temporal-profile-trace-reservoir-size=2",
      "-temporal-profile-max-trace-length=1",
    ];
    const runs = Array(3).fill(fixture("temporal.profraw"));
    const { stdout } = cli.run(["merge", "--text", ...limits, ...runs]);
    expect(stdout.replace(/^#.*\n/gm, "")).toContain("traces\n2\n3\n1\nmain,\n1\nmain,\n\n");
  });

  test.each([
    ["--gcc", "--gcc is not supported"],
    ["--correlate=binary", "name it with --binary-file or --debug-info"],
    ["-profiled-binary program", "--profiled-binary is not supported"],
    ["--remapping-file=map", "--remapping-file is not supported"],
    ["--write-prev-version", "`--llvm 18`"],
    ["-frobnicate", "-frobnicate"],
    ["-output-size-limit=5", "-output-size-limit"],
    ["--failure-mode=some", "--failure-mode"],
    ["--function=(", 'the name pattern "(" is invalid'],
    ["--weighted-input=0,a", 'the weight "0" is invalid'],
    ["--weighted-input=a", "WEIGHT,FILE"],
    ["-j -1", '"-1" is not a whole number'],
    ["--llvm 99", 'there is no release "99"'],
    ["--llvm 3.8", "proflens writes for LLVM 3.9 and later"],
  ])("refuses %s by name", (flags, words) => {
    const cwd = folderWith({ a: FILES.a });
    const { status, stderr } = cli.run(["merge", "a", "-o", "out", ...flags.split(" ")], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
    expect(readdirSync(cwd)).toEqual(["a"]);
  });

  test("asks for what is missing", () => {
    const cwd = folderWith({ ...FILES, nothing: "", loop: "@loop" });
    const refusals = [
      ["a", 2, "name one with -o"],
      ["-o out", 2, "there is nothing to merge"],
      ["-o out -f nothing", 1, "no profile was found"],
      ["-o out -f absent", 1, "absent"],
      ["-o out @loop", 2, "@loop includes itself"],
    ] as const;
    for (const [args, status, words] of refusals) {
      expect(cli.run(["merge", ...args.split(" ")], { cwd }), args).toEqual({
        status,
        stdout: "",
        stderr: expect.stringContaining(words),
      });
    }
  });
});
