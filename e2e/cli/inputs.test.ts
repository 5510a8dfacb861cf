// Which files a command takes from the paths that it is given.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, fixtureBytes, folderWith, textRecord } from "./cli.ts";
import { countsIn } from "./merging.ts";

const HUNDRED = textRecord("f", [100]);
const read = (folder: string, name: string) => readFileSync(join(folder, name), "latin1");

describeBothBuilds("inputs", (cli) => {
  /** The count of `f` after a line of shell that ends with the arguments of a merge. */
  const countAfter = (setup: string, args: string, cwd: string) => {
    const { status, stdout } = cli.shell(`${setup}; "$PROFLENS" merge --text ${args}`, { cwd });
    expect(status).toBe(0);
    return countsIn(stdout).f;
  };

  test("a merge into its own folder gives the same each time", () => {
    const cwd = folderWith({ "d/a.proftext": HUNDRED });
    const merge = `"$PROFLENS" merge d -o d/all.profdata --report d/all.profdata.json`;
    expect(cli.shell(`${merge} && ${merge} && ${merge}`, { cwd }).stderr).not.toMatch(/warning/);
    expect(countAfter("true", "d/all.profdata", cwd)).toBe(100);
    expect(countAfter("rm d/all.*", "d > d/all.proftext; cat d/all.proftext", cwd)).toBe(100);
  });

  test("an earlier merge in the folder of its runs is not added to them", () => {
    const cwd = folderWith({
      "d/a.profraw": fixtureBytes("ir.profraw"),
      "d/b.profraw": fixtureBytes("ir.profraw"),
    });
    const run = (line: string) => cli.run(line.split(" "), { cwd });
    const once = run("merge d --text").stdout;
    run("merge d -o d/first.profdata");
    run("merge d -o d/second.profdata");
    const again = run("merge d --text --report report.json");
    expect(again).toMatchObject({ status: 0, stdout: once });
    expect(again.stderr).toMatch(/^note.*d\/first.profdata, is not added.*likewise 1 other/);
    expect(JSON.parse(read(cwd, "report.json")).totals).toMatchObject({ merged: 2, repeated: 2 });
    expect(run("diff --min-total=100 d d/first.profdata").status).toBe(0);
    expect(run("merge d d/first.profdata --text").stdout).not.toBe(once);

    run("merge d/a.profraw d/b.profraw d/a.profraw -o d/first.profdata");
    const piped = cli.shell(`rm d/second*; "$PROFLENS" merge --text d - < <(cat d/a.profraw)`, {
      cwd,
    });
    expect(piped.stdout).toBe(run("merge d/first.profdata --text").stdout);
  });

  test.each([
    ["a linked folder", "ln -s ../far d/far", "d", 200],
    ["a loop", "ln -s .. d/up; ln -s . d/here", "d", 200],
    ["a link beside its file", "ln -s a.proftext d/b.proftext", "d", 100],
    ["a hard link", "ln d/a.proftext d/b.proftext", "d", 100],
    ["a folder named twice", "ln -s d e", "d e ./d", 100],
    ["a file both named and found", "true", "d d/a.proftext", 100],
    ["a file both weighted and found", "true", "d --weighted-input=3,d/a.proftext", 300],
    ["a file named twice", "true", "d/a.proftext d/a.proftext", 200],
    ["a copy", "cp d/a.proftext d/b.proftext", "d", 200],
  ])("%s", (_, setup, args, count) => {
    const cwd = folderWith({ "d/a.proftext": HUNDRED, "far/b.proftext": HUNDRED });
    expect(countAfter(setup, args, cwd)).toBe(count);
  });

  test("logs, programs and stamps in a folder are set aside in one note", () => {
    const cwd = folderWith({
      "d/run": fixtureBytes("ir.profraw"),
      "d/test.log": "ok 1 - adds\nok 2 - divides\n",
      "d/status": "PASS\n",
      "d/code": "0\n",
      "d/stamp": "",
      "d/app": Buffer.concat([Buffer.from("\x7fELF\x02\x01\x01"), Buffer.alloc(500)]),
    });
    const merged = cli.run(["merge", "d", "-o", "out", "--report", "-"], { cwd });
    expect(merged.status).toBe(0);
    expect(merged.stderr.match(/^\w+\[.*?\]/gm)).toEqual(["note[set-aside]"]);
    const checked = cli.run(["check", "--strict", "--json", "d"], { cwd });
    expect(checked.status).toBe(0);
    for (const { stdout } of [merged, checked]) {
      const names = JSON.parse(stdout).set_aside.map(({ name }: { name: string }) => name);
      expect(names).toEqual(["d/app", "d/code", "d/stamp", "d/status", "d/test.log"]);
    }
    for (const named of ["d/status", "d/code"]) {
      expect(cli.run(["check", named], { cwd }).stdout).toContain("error[not-a-profile]");
    }
  });

  test("a file whose name suggests a profile is never set aside", () => {
    const cwd = folderWith({ "d/x.profclangr": Buffer.alloc(4096), "d/y.profclangr": "" });
    const { files } = JSON.parse(cli.run(["check", "--json", "d"], { cwd }).stdout);
    expect(files).toMatchObject([{ status: "error" }, { status: "warning" }]);
  });

  test.each(["--failure-mode=any", "--failure-mode=all", "--failure-mode=warn", "--salvage"])(
    "a path that does not exist fails a merge with %s",
    (mode) => {
      const cwd = folderWith({ a: HUNDRED });
      const { status, stderr } = cli.run(["merge", mode, "a", "*.profraw", "-o", "out"], { cwd });
      expect(status).toBe(1);
      expect(stderr).toMatch(/the file does not exist\n.*--> \*\.profraw/);
      expect(existsSync(join(cwd, "out"))).toBe(false);
    },
  );

  test("a merge without functions creates an output, but replaces none that has some", () => {
    const cwd = folderWith({ "a.profraw": "", good: HUNDRED });
    for (const attempt of ["creates", "replaces an empty one"]) {
      expect(cli.run(["merge", "a.profraw", "-o", "new"], { cwd }).status, attempt).toBe(0);
    }
    expect(cli.run(["merge", "a.profraw", "-o", "good"], { cwd }).status).toBe(1);
    expect(cli.run(["merge", "good", "--function=none", "-o", "good"], { cwd }).status).toBe(1);
    expect(read(cwd, "good")).toBe(HUNDRED);
  });

  test("an empty .profdata fails a merge", () => {
    const cwd = folderWith({ "d/a.profdata": "", "d/b.proftext": HUNDRED });
    expect(cli.run(["merge", "d", "-o", "out"], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error\[empty-raw-profile\][\s\S]*make it again/),
    });
  });

  test.each([
    ["f[0-9]$", ["f1"]],
    ["f[[:digit:]]$", ["f1"]],
    ["^(fd|g\\.h)$", ["fd", "g.h"]],
    ["^f.{1,2}$", ["f1", "fd"]],
  ])("--function %s is a POSIX pattern", (pattern, kept) => {
    const input = ["f1", "fd", "g.h", "gxh"].map((name) => textRecord(name)).join("");
    const { stdout } = cli.run(["merge", "--text", "-", `--function=${pattern}`], { input });
    expect(Object.keys(countsIn(stdout))).toEqual(kept);
  });

  test.each(["f\\d$", "\\bf", "(?:f)", "f+?"])("--function refuses %s, which POSIX lacks", (re) => {
    const outcome = cli.run(["merge", "--text", "-", `--function=${re}`], { input: HUNDRED });
    expect(outcome).toMatchObject({ status: 2, stdout: "" });
  });
});
