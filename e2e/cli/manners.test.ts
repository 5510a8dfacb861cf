import { expect, test } from "vitest";
import { describeBothBuilds, fixtureBytes, folderWith, textRecord } from "./cli.ts";

const raw = fixtureBytes("ir.profraw");
const many = (count: number, name: string, content: Uint8Array | string) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${name}${i}.profraw`, content]));

describeBothBuilds("check, for people", (cli) => {
  const files = {
    ...many(40, "a", raw),
    ...many(2, "m", ""),
    ...many(9, "z", raw.subarray(0, 999)),
  };

  test("leads with the errors, by cause, and folds the rest", () => {
    const { stdout } = cli.run(["check", "."], { cwd: folderWith(files) });
    expect(stdout).toMatch(
      /^\.\/z0\.profraw: .*\nerror\[truncated\]|^\.\/z0\.profraw: (.*\n){2,3}error\[truncated\]/,
    );
    expect(stdout.match(/^error/gm)).toHaveLength(3);
    expect(stdout).toContain(
      "and 6 more files with truncated: ./z3.profraw, ./z4.profraw, ./z5.profraw and 3 more",
    );
    expect(stdout.indexOf("warning[empty-raw-profile]")).toBeGreaterThan(
      stdout.indexOf("6 more files"),
    );
    expect(stdout).toMatch(/\nhealthy: 40 files \(raw version 10\).*\n51 files checked: 40 fine/);
    expect(stdout).not.toContain("a0.profraw");
  });

  test("--verbose lists every file", () => {
    const { stdout } = cli.run(["check", "--verbose", "."], { cwd: folderWith(files) });
    expect(stdout.match(/^\.\/\w+\.profraw: /gm)).toHaveLength(51);
  });

  test("annotations and Markdown keep a name as text", () => {
    const cwd = folderWith({ "a,b:%\n::error::`@x`|.proftext": "f\n1\n1\nten\n" });
    const format = (name: string) => cli.run(["check", "--format", name, "."], { cwd }).stdout;
    const [annotation, tally, end] = format("github").split("\n");
    expect(annotation).toContain(
      "::error title=malformed,file=./a%2Cb%3A%25\\x0a%3A%3Aerror%3A%3A`@x`|.proftext,line=4::",
    );
    expect([tally, end]).toEqual(["1 file checked: 0 fine, 0 with warnings, 1 with errors", ""]);
    expect(format("markdown")).toContain(
      "- `./a,b:%\\x0a::error::\\x60@x\\x60\\x7c.proftext`: `a count",
    );
    expect(JSON.parse(format("json")).files).toHaveLength(1);
  });

  test.each([
    ["--color=always", "NO_COLOR=1", true],
    ["", "CLICOLOR_FORCE=1 NO_COLOR=", true],
    ["", "CLICOLOR_FORCE=1 NO_COLOR=1", false],
    ["--color never", "CLICOLOR_FORCE=1 NO_COLOR=", false],
    ["", "", false],
  ])("colour with [%s] and [%s]", (flag, variables, isColoured) => {
    const { stdout } = cli.shell(`${variables} "$PROFLENS" check ${flag} absent`);
    expect(stdout.includes("\x1b[")).toBe(isColoured);
  });
});

describeBothBuilds("progress", (cli) => {
  const slowMerge = `mkfifo late; (sleep 2; cat a.profraw > late) &`;

  test("a long merge shows it on a terminal, and sums up", () => {
    const line = `${slowMerge} TERM=xterm script -qec '"$PROFLENS" merge -j1 a.profraw late -o out' /dev/null`;
    expect(cli.shell(line, { cwd: folderWith({ "a.profraw": raw }) }).stdout).toMatch(
      /merging: 2 of 2 files.*wrote out: 30 functions from 2 files, in \d+\.\d s/s,
    );
  });

  test("a log gets none", () => {
    const line = `${slowMerge} "$PROFLENS" merge a.profraw late -o out`;
    expect(cli.shell(line, { cwd: folderWith({ "a.profraw": raw }) })).toEqual({
      status: 0,
      stdout: "",
      stderr: "",
    });
  });
});

describeBothBuilds("help", (cli) => {
  test("of a command has examples and exit statuses", () => {
    const { stdout } = cli.run(["help", "merge"]);
    expect(stdout).toMatch(/--weighted-input.*Examples:\n {2}proflens merge .*Exit status:/s);
    expect(cli.run(["help"])).toEqual(cli.run(["--help"]));
  });

  test.each(["-V", "-version", "--version"])("%s", (flag) => {
    expect(cli.run([flag]).stdout).toMatch(/^proflens \d/);
  });

  test.each([
    ["mrege a", "`merge`"],
    ["show a --cuonts", "`--counts`"],
    ["merge a -spars", "`--sparse`"],
    ["check a --deny trunacted", "`truncated`"],
  ])("%s gets a suggestion", (line, word) => {
    const { status, stderr } = cli.run(line.split(" "));
    expect([status, stderr]).toEqual([2, expect.stringContaining(`did you mean ${word}?`)]);
  });

  test.each([
    ["proflens mer", "merge"],
    ["proflens merge --spa", "--sparse"],
    ["proflens check a --format g", "github"],
    ["proflens merge --failure-mode = w", "warn"],
    ["proflens merge --deny trunc", "truncated"],
    ["proflens completions z", "zsh"],
    ["proflens help mer", "merge"],
  ])("bash completes `%s`", (typed, word) => {
    const line = `source <("$PROFLENS" completions bash); COMP_WORDS=(${typed})
      COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _proflens; echo "\${COMPREPLY[*]}"`;
    expect(cli.shell(line).stdout).toBe(`${word}\n`);
  });

  test("the other shells and the man page have each option of the help", () => {
    const options = cli.run(["help", "merge"]).stdout.match(/(?<=^ +(-\w, +)?)--[\w-]+/gm) ?? [];
    expect(options.length).toBeGreaterThan(25);
    const [zsh, fish] = ["zsh", "fish"].map((shell) => cli.run(["completions", shell]).stdout);
    const man = cli.run(["man"]).stdout.replaceAll("\\-", "-");
    for (const option of options) {
      expect(zsh?.replaceAll("=[", "[")).toContain(`'*${option}[`);
      expect(fish).toContain(` -l ${option.slice(2)} `);
      expect(man).toContain(option);
    }
  });
});

describeBothBuilds("names", (cli) => {
  const profile = textRecord("_ZN1n1fEv", [5]) + textRecord("main");

  test("show finds what diff does, and can demangle", () => {
    const cwd = folderWith({ a: profile });
    expect(cli.run(["show", "a", "--function", "n::f"], { cwd }).stdout).toContain(
      "  _ZN1n1fEv:\n",
    );
    expect(cli.run(["show", "a", "--covered", "--demangle"], { cwd }).stdout).toBe(
      "n::f()\nmain\n",
    );
  });

  test("diff fits the width, and has each function once", () => {
    const long = "f".repeat(200);
    const cwd = folderWith({
      a: textRecord(long, [9]) + textRecord("gone", [7]),
      b: textRecord(long, [1]),
    });
    const { stdout } = cli.shell(`COLUMNS=90 "$PROFLENS" diff a b`, { cwd });
    expect(Math.max(...stdout.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(90);
    expect(
      [stdout.match(/gone/g), stdout.match(/f{9,}\.\.\./g)].map((found) => found?.length),
    ).toEqual([1, 1]);
  });

  test("in a narrow diff, a C++ function keeps its own name", () => {
    const name = "_ZN8tinyxml210XMLPrinter11PrintStringEPKcb";
    const cwd = folderWith({ a: textRecord(name, [9]), b: textRecord(name, [0]) });
    expect(cli.shell(`COLUMNS=80 "$PROFLENS" diff a b`, { cwd }).stdout).toMatch(
      / \.\.\.\w*::PrintString\.\.\.\n/,
    );
  });

  test("a response file keeps the backslashes of a Windows path", () => {
    const cwd = folderWith({
      list: 'C:\\runs\\a.profraw \\\\host\\b "D:\\my runs\\" with\\ space',
    });
    expect(cli.run(["merge", "@list", "--dump-input-file-list"], { cwd }).stdout).toBe(
      "1,C:\\runs\\a.profraw\n1,\\\\host\\b\n1,D:\\my runs\\\n1,with space\n",
    );
  });
});
