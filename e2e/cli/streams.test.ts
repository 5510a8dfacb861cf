import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, folderWith, textRecord } from "./cli.ts";

const names = Array.from({ length: 40_000 }, (_, i) => `function_number_${i}`);
const large = names.map((name) => textRecord(name)).join("");
const covered = `${names.join("\n")}\n`;

describeBothBuilds("input and output", (cli) => {
  test("reads a pipe that pauses, as standard input or by name", () => {
    const cwd = folderWith({ large });
    const pausing = "head -c 99 large; sleep 0.5; tail -c +100 large";
    for (const line of [
      `(${pausing}) | "$PROFLENS" show --covered -`,
      `"$PROFLENS" show --covered <(${pausing})`,
      `"$PROFLENS" show --covered - < large`,
    ]) {
      expect(cli.shell(line, { cwd }), line).toEqual({ status: 0, stdout: covered, stderr: "" });
    }
  });

  test("refuses to merge standard input twice", () => {
    const run = cli.shell(`"$PROFLENS" merge --text - - < large`, { cwd: folderWith({ large }) });
    expect(run).toMatchObject({ status: 2, stdout: "" });
    expect(run.stderr).toContain("standard input (-) is named twice");
  });

  test("loses nothing in a pipe that is read slowly", () => {
    const line = `"$PROFLENS" show --covered large | (sleep 1; cat)`;
    expect(cli.shell(line, { cwd: folderWith({ large }) })).toEqual({
      status: 0,
      stdout: covered,
      stderr: "",
    });
  });

  test("waits on pipes that its parent left non-blocking", () => {
    // Opening its own streams makes Node unblock the pipes, which the program shares.
    const parent = `
      const child = require("child_process").spawn(process.env.PROFLENS, ["show", "--covered", "-"], { stdio: "inherit" });
      child.on("exit", (status) => process.exit(status));
      process.stdin; process.stdout;`;
    const line = `(sleep 1; cat large) | node parent.cjs | (sleep 2; cat)`;
    expect(cli.shell(line, { cwd: folderWith({ large, "parent.cjs": parent }) })).toEqual({
      status: 0,
      stdout: covered,
      stderr: "",
    });
  });

  test("stops without a word when its pipe is closed", () => {
    const line = `"$PROFLENS" show --covered large | head -n 1`;
    expect(cli.shell(line, { cwd: folderWith({ large }) })).toEqual({
      status: 141,
      stdout: `${names[0]}\n`,
      stderr: "",
    });
  });

  test("appends where the shell has left off", () => {
    const cwd = folderWith({ a: textRecord("f") });
    const show = `"$PROFLENS" show --covered a`;
    cli.shell(`{ echo 1; ${show}; echo 2; } > log; ${show} >> log`, { cwd });
    expect(readFileSync(join(cwd, "log"), "utf8")).toBe("1\nf\n2\nf\n");
  });

  test.each([["-o", "out"], ["-o=out"], ["--output=out"], ["-output", "out"]])(
    "writes a file with %s",
    (...option) => {
      const cwd = folderWith({ a: textRecord("f"), out: "something longer" });
      expect(cli.run(["show", "--covered", "a", ...option], { cwd })).toEqual({
        status: 0,
        stdout: "",
        stderr: "",
      });
      expect(readFileSync(join(cwd, "out"), "utf8")).toBe("f\n");
      expect(readdirSync(cwd)).toEqual(["a", "out"]);
    },
  );

  test("writes through a symbolic link and into a device", () => {
    const cwd = folderWith({ a: textRecord("f"), target: "" });
    symlinkSync("target", join(cwd, "link"));
    expect(cli.run(["show", "--covered", "a", "-o", "link"], { cwd }).status).toBe(0);
    expect(lstatSync(join(cwd, "link")).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(cwd, "target"), "utf8")).toBe("f\n");
    expect(cli.run(["show", "--covered", "a", "-o", "/dev/stdout"], { cwd }).stdout).toBe("f\n");
  });

  test("leaves an old output alone when the input or the write fails", () => {
    const cwd = folderWith({ bad: "f\nx\n", large, out: "old" });
    expect(cli.run(["show", "bad", "-o", "out"], { cwd }).status).toBe(1);
    const full = cli.shell(`ulimit -f 8; "$PROFLENS" show --covered large -o out`, { cwd });
    expect(full).toMatchObject({ status: 1, stderr: "error: cannot write out: File too large\n" });
    expect(readFileSync(join(cwd, "out"), "utf8")).toBe("old");
    expect(readdirSync(cwd)).toEqual(["bad", "large", "out"]);
  });

  test("says which output it cannot write", () => {
    expect(
      cli.run(["show", "-", "-o", "no/out"], { cwd: folderWith(), input: textRecord("f") }),
    ).toEqual({
      status: 1,
      stdout: "",
      stderr: "error: cannot write no/out: No such file or directory\n",
    });
  });
});
