import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { NATIVE_CLI } from "../../scripts/setup/products.ts";
import { describeBothBuilds, fixture, fixtureBytes, folderWith, textRecord } from "./cli.ts";
import { countsIn } from "./merging.ts";

const run = fixtureBytes("ir.profraw");
const cut = run.subarray(0, 1000);
const quiet = { status: 0, stdout: "", stderr: "" };
const manyFunctions = Array.from({ length: 2000 }, (_, i) => textRecord(`f${i}`, [i], i)).join("");

const read = (folder: string, name: string) => readFileSync(join(folder, name), "latin1");

describeBothBuilds("merge", (cli) => {
  test("converts a run to the text that llvm-profdata makes of it", () => {
    // But for two targets with equal counts, which LLVM leaves in the order of the run.
    const text = fixtureBytes("ir.proftext")
      .toString()
      .replace(/^(util\.c;helper:20\n)(.+:20\n)/m, "$2$1");
    for (const output of [[], ["-o", "-"]]) {
      const args = ["merge", "--text", fixture("ir.profraw"), ...output];
      expect(cli.run(args)).toEqual({ ...quiet, stdout: text });
    }
    const piped = `"$PROFLENS" merge - -o - | "$PROFLENS" merge --text -`;
    expect(cli.shell(piped, { input: run }).stdout).toBe(text);
  });

  test("gives the native bytes and report of one thread, in any order", () => {
    const names = ["ir.profraw", "ir.profdata", "ir.proftext", "vtable.profraw"];
    const cwd = folderWith({
      ...Object.fromEntries(names.map((name) => [`in/${name}`, fixtureBytes(name)])),
      "in/big-endian": fixtureBytes("clang-18-s390x.profraw"),
      "in/traced": fixtureBytes("temporal.profraw"),
      "in/twice": Buffer.concat([run, run]),
      "in/many": `:ir\n${manyFunctions}`,
    });
    for (const format of ["", "--text", "--llvm 14", "--llvm 23 --keep-vtable-symbols"]) {
      // Only found, the two conversions of ir.profraw would be left out as earlier merges.
      const merge = `merge ${format} --weighted-input=4294967297,in/twice in/ir.prof{data,text}`;
      const lines = [
        `"${resolve(NATIVE_CLI)}" ${merge} -j 1 in -o expected --report expected.json`,
        `"$PROFLENS" ${merge} -j 3 in -o dealt --report dealt.json`,
        `"$PROFLENS" ${merge} $(ls -r in/* | grep -Ev "twice|data|text") -o reversed`,
      ];
      expect(cli.shell(lines.join(" && "), { cwd }).status).toBe(0);
      expect(read(cwd, "dealt"), format).toBe(read(cwd, "expected"));
      expect(read(cwd, "reversed"), format).toBe(read(cwd, "expected"));
      expect(read(cwd, "dealt.json"), format).toBe(read(cwd, "expected.json"));
    }
  });

  test("follows the manual's recipe for stages to the bytes of one merge", () => {
    const manual = readFileSync("docs/merging.md", "utf8");
    const recipe = /## Merging in stages\n[^#]*?```sh\n([^`]+)```/.exec(manual)?.[1];
    const runs = [
      run,
      fixtureBytes("temporal.profraw"),
      fixtureBytes("clang-18-s390x.profraw"),
      "",
    ];
    const files = Array.from({ length: 1001 }, (_, i) => [`profiles/${i}.profraw`, runs[i % 4]]);
    const cwd = folderWith(Object.fromEntries(files));
    const script = `set -e; mkdir bin; ln -s "$PROFLENS" bin/proflens; PATH=$PWD/bin:$PATH
      ${recipe}
      proflens merge --llvm 22 profiles -o at-once`;
    expect(cli.shell(script, { cwd }).status).toBe(0);
    expect(readdirSync(join(cwd, "parts"))).toHaveLength(3);
    expect(read(cwd, "app.profdata")).toBe(read(cwd, "at-once"));
  });

  test("counts empty runs in one note, and warns if there is nothing else", () => {
    const cwd = folderWith({ run, "a.profraw": "", b: "" });
    expect(cli.run(["merge", "a.profraw", "run", "b", "-o", "with"], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^note\[empty-raw-profile\]: .*2 /),
    });
    cli.run(["merge", "run", "-o", "without"], { cwd });
    expect(read(cwd, "with")).toBe(read(cwd, "without"));
    expect(cli.run(["merge", "a.profraw", "b", "-o", "out"], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning\[no-functions\]: .* 2 empty files/),
    });
  });

  test("names each bad file, and gives each piece of advice once", () => {
    const cwd = folderWith({ run, one: cut, two: cut });
    const { status, stderr } = cli.run(["merge", "run", "one", "two", "-o", "out"], { cwd });
    expect(status).toBe(1);
    expect(stderr.match(/(?<=--> )\w+/g)).toEqual(["one", "two"]);
    expect(stderr.match(/^error\[truncated\]/gm)).toHaveLength(2);
    expect(stderr.match(/fetch it again/g)).toHaveLength(1);
    expect(stderr).toContain("nothing was written: 2 of 3 inputs could not be merged");
  });

  test("names a file of each kind, and mixes them only on request", () => {
    const cwd = folderWith({ run, coverage: textRecord("f") });
    const args = ["merge", "run", "coverage", "-o", "out"];
    expect(cli.run(args, { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/front-end instrumentation in "coverage" .* IR .* in "run"/),
    });
    expect(cli.run([...args, "--allow-mixed"], { cwd }).status).toBe(0);
  });

  test("reports on every input, also of a merge that fails", () => {
    const cwd = folderWith({ run, cut, empty: "" });
    const args = ["merge", "run", "cut", "empty", "--weighted-input=3,run", "-o", "out"];
    const inputs = [
      { name: "run", status: "merged", version: 10, kind: "ir", weight: "1", share: 0.25 },
      { name: "cut", status: "rejected", diagnostics: [{ code: "truncated" }] },
      { name: "empty", status: "empty", diagnostics: [] },
      { name: "run", status: "merged", weight: "3", share: 0.75 },
    ];
    expect(cli.run([...args, "--report", "failed"], { cwd }).status).toBe(1);
    expect(JSON.parse(read(cwd, "failed"))).toMatchObject({
      output: null,
      diagnostics: expect.arrayContaining([expect.objectContaining({ code: "merge-failed" })]),
      inputs,
    });
    const tolerant = cli.run([...args, "--failure-mode=all", "--report", "-"], { cwd });
    expect(tolerant.stderr).toContain("1 of 4 inputs could not be merged");
    expect(JSON.parse(tolerant.stdout)).toMatchObject({
      schema: 1,
      output: { format: "indexed", version: 12 },
      totals: { inputs: 4, merged: 2, empty: 1, salvaged: 0, rejected: 1 },
      inputs,
    });
  });

  test("leaves an old output whole when an input, the write or the report fails", () => {
    const cwd = folderWith({ bad: "f\nx\n", many: manyFunctions, out: "old" });
    for (const line of [
      `"$PROFLENS" merge many bad -o out`,
      `ulimit -f 8; "$PROFLENS" merge many -o out --report report`,
      `"$PROFLENS" merge many -o out --report no/report`,
    ]) {
      expect(cli.shell(line, { cwd }).status, line).toBe(1);
      expect(read(cwd, "out")).toBe("old");
      expect(readdirSync(cwd)).toEqual(["bad", "many", "out"]);
    }
  });

  test("leaves an old output whole when it is killed", () => {
    const cwd = folderWith({ run, out: "old" });
    // Opening the pipe returns once the merge has come to it.
    const line = `mkfifo pipe; "$PROFLENS" merge run pipe -o out & exec 3>pipe; kill -9 $!; wait $!`;
    expect(cli.shell(line, { cwd }).status).toBe(137);
    expect(read(cwd, "out")).toBe("old");
  });

  test("replaces its output by rename, so that may be an input", () => {
    const cwd = folderWith({ a: textRecord("f", [1]), sum: textRecord("f", [10]) });
    const before = lstatSync(join(cwd, "sum")).ino;
    expect(cli.run(["merge", "--text", "sum", "a", "-o", "sum"], { cwd })).toEqual(quiet);
    expect(countsIn(read(cwd, "sum"))).toEqual({ f: 11 });
    expect(lstatSync(join(cwd, "sum")).ino).not.toBe(before);
  });

  test("writes a device or a pipe in place", () => {
    const cwd = folderWith({ run });
    const line = `mkfifo pipe; "$PROFLENS" merge run -o pipe & timeout 20 cat pipe > piped; wait $!
      "$PROFLENS" merge run -o file`;
    expect(cli.shell(line, { cwd })).toEqual(quiet);
    expect(lstatSync(join(cwd, "pipe")).isFIFO()).toBe(true);
    expect(read(cwd, "piped")).toBe(read(cwd, "file"));
    // Only now that a pipe has survived: as root, a rename would replace the device.
    expect(cli.run(["merge", "run", "-o", "/dev/null"], { cwd })).toEqual(quiet);
    expect(lstatSync("/dev/null").isCharacterDevice()).toBe(true);
  });
});
