// What goes wrong around the command: disks, inputs that change, and signals.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, folderWith, textRecord } from "./cli.ts";

const files = { in: textRecord("f"), out: "old" };
const output = (cwd: string) => readFileSync(join(cwd, "out"), "utf8");
const manyRecords = () =>
  Array.from({ length: 20_000 }, (_, index) => textRecord(`f${index}`)).join("");

describeBothBuilds("faults around the command", (cli) => {
  test.each([
    "merge in -o /dev/full",
    "show in > /dev/full",
    "check in > /dev/full",
    "diff in in > /dev/full",
    "--help > /dev/full",
    "merge --version > /dev/full",
  ])("a full disk fails %s", (command) => {
    expect(cli.shell(`"$PROFLENS" ${command}`, { cwd: folderWith(files) })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: cannot write .*: No space left on device\n$/),
    });
  });

  test("a full disk fails a merge whose output threads share", () => {
    const cwd = folderWith({ in: manyRecords() });
    expect(cli.run(["merge", "-j4", "in", "in", "-o", "/dev/full"], { cwd })).toMatchObject({
      status: 1,
      stderr: "error: cannot write /dev/full: No space left on device\n",
    });
  });

  test("a report that cannot be written leaves the old output", () => {
    const cwd = folderWith(files);
    expect(cli.run(["merge", "in", "-o", "out", "--report", "/dev/full"], { cwd }).status).toBe(1);
    expect(output(cwd)).toBe("old");
    expect(readdirSync(cwd)).toEqual(["in", "out"]);
  });

  test("an output goes through links to a file that is yet to be, but not round a loop", () => {
    const cwd = folderWith({ in: files.in, "far/other": "" });
    const merge = `"$PROFLENS" merge --text in -o`;
    const line = `ln -s new far/next; ln -s far/next out; ${merge} out && test -L out && cat far/new`;
    expect(cli.shell(line, { cwd }).stdout).toMatch(/^f\n/);
    expect(cli.shell(`ln -s loop loop; ${merge} loop`, { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: cannot write loop: .*link/i),
    });
  });

  test("what cannot be read in a directory is an input with a diagnostic", () => {
    const cwd = folderWith({ "runs/deep/in": files.in });
    const links = "cd runs; ln -s gone a.profraw; ln -s loop.profraw loop.profraw; cd ..";
    const { status, stdout } = cli.shell(`${links}; "$PROFLENS" check --json runs`, { cwd });
    expect(status).toBe(1);
    expect(JSON.parse(stdout).files).toMatchObject([
      { name: "runs/a.profraw", diagnostics: [{ code: "unreadable" }] },
      { name: "runs/deep/in", diagnostics: [] },
      { name: "runs/loop.profraw", diagnostics: [{ code: "unreadable" }] },
    ]);
  });

  if (cli.build === "native") {
    // Node puts a writable /dev/null in the place of a closed stream.
    test("a closed standard output fails a merge, and no other file gets the profile", () => {
      const cwd = folderWith(files);
      expect(cli.shell(`"$PROFLENS" merge --text in --report out >&-`, { cwd })).toMatchObject({
        status: 1,
        stderr: "error: cannot write standard output: Bad file descriptor\n",
      });
      expect(output(cwd)).toBe("old");
    });

    test("a merge goes on when threads cannot start", () => {
      // Each thread would have a stack of this size.
      const line = `ulimit -s 1000000 -v 500000; "$PROFLENS" merge -j3 --text in in in -o -`;
      expect(cli.shell(line, { cwd: folderWith({ in: textRecord("f", [5n]) }) })).toMatchObject({
        status: 0,
        stdout: expect.stringContaining("Values:\n15\n"),
      });
    });
  } else {
    test("an input that is cut to whole records as it is opened fails a merge", () => {
      const cut = `const fs = require("fs"), { openSync } = fs;
        fs.openSync = (path, ...rest) => {
          if (path === "in") fs.ftruncateSync(openSync(path, "r+"), ${files.in.length});
          return openSync(path, ...rest);
        };`;
      const cwd = folderWith({ ...files, in: files.in + textRecord("g"), "cut.cjs": cut });
      const line = `NODE_OPTIONS="--require ./cut.cjs" "$PROFLENS" merge in -o out`;
      expect(cli.shell(line, { cwd })).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("it became shorter while it was read"),
      });
      expect(output(cwd)).toBe("old");
    });
  }

  test("an input that cannot be read fails a merge", () => {
    const cwd = folderWith(files);
    const { status, stderr } = cli.shell(`ln -s loop loop; "$PROFLENS" merge in loop -o out`, {
      cwd,
    });
    expect(status).toBe(1);
    expect(stderr).toMatch(/error\[unreadable\]: the file cannot be read: .*link.*\n.*--> loop/i);
    expect(output(cwd)).toBe("old");
  });

  test("an input with fewer bytes than its size promised fails a merge", () => {
    const cwd = folderWith(files);
    // Linux gives each of these files the size of a page.
    const { status, stderr } = cli.run(
      ["merge", "in", "/sys/devices/system/cpu/online", "-o", "out"],
      { cwd },
    );
    expect(status).toBe(1);
    expect(stderr).toContain("it became shorter while it was read");
    expect(output(cwd)).toBe("old");
  });

  // Each fills the pipe, while the other file is not yet renamed.
  const BLOCKED = {
    report: "in -o pipe --report out",
    profile: `in ${"small ".repeat(1000)} -o out --report pipe`,
  };
  const UNFINISHED = ["report", "profile"] as const;

  function signalInMidWrite(signal: string, unfinished: keyof typeof BLOCKED) {
    const cwd = folderWith({ in: manyRecords(), out: "old", small: files.in });
    const line = `mkfifo pipe; "$PROFLENS" merge ${BLOCKED[unfinished]} &
      exec 3<pipe; head -c 1 <&3 >/dev/null; kill -${signal} $!; wait $! 2>/dev/null`;
    return { cwd, ...cli.shell(line, { cwd }) };
  }

  test.each(UNFINISHED)(
    "a kill leaves the old %s whole, and a leftover that is no input",
    (file) => {
      const { cwd, status } = signalInMidWrite("KILL", file);
      expect(status).toBe(137);
      expect(output(cwd)).toBe("old");
      expect(readdirSync(cwd)[0]).toMatch(/^\.proflens-/);
      expect(cli.run(["check", "."], { cwd }).stdout).toContain("2 files checked");
    },
  );

  test.each(UNFINISHED)("a request to stop leaves the old %s whole", (file) => {
    const { cwd, status, stderr } = signalInMidWrite("TERM", file);
    expect(status).toBe(143);
    expect(output(cwd)).toBe("old");
    // Node runs no handler while wasm is busy.
    if (cli.build === "node") return;
    expect(stderr).toContain("error: stopped by a signal");
    expect(readdirSync(cwd)).toEqual(["in", "out", "pipe", "small"]);
  });
});
