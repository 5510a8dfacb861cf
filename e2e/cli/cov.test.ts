import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { NATIVE_COV, NODE_COV } from "../../scripts/setup/products.ts";
import { describeBothBuilds, fixtureBytes, folderWith } from "./cli.ts";

const PROGRAM = resolve("e2e/fixtures/flow.elf");
const RUNS = ["a", "b"].map((run) => resolve(`e2e/fixtures/flow-${run}.profraw`));
const INPUTS = [PROGRAM, ...RUNS.map((run) => `-instr-profile=${run}`)];

/** A text of as many lines as any of the program's sources has. */
const SOURCE = Array.from({ length: 60 }, (_, line) => `line ${line + 1}\n`).join("");

describeBothBuilds("proflens-cov", (cli) => {
  const path = resolve(cli.build === "native" ? NATIVE_COV : NODE_COV);
  const cov = (args: string[], cwd?: string) =>
    cli.shell([path, ...args].map((word) => `'${word}'`).join(" "), cwd ? { cwd } : {});
  const filesOf = (args: string[], cwd?: string) =>
    cov(["export", "-format=lcov", ...args], cwd).stdout.match(/(?<=^SF:).*/gm);

  test("writes llvm-cov's lcov, from raw runs and from their merge in each format", () => {
    const expected = { status: 0, stdout: fixtureBytes("flow.lcov").toString(), stderr: "" };
    expect(cov(["export", "-format=lcov", ...INPUTS])).toEqual(expected);
    const cwd = folderWith();
    for (const format of ["--binary", "--text"]) {
      cli.run(["merge", format, ...RUNS, "-o", "merged"], { cwd });
      const args = ["export", "--format", "lcov", "--object", PROGRAM, "-instr-profile", "merged"];
      expect(cov(args, cwd)).toEqual(expected);
    }
  });

  test("chooses sources by pattern, by name, and through a response file", () => {
    const cwd = folderWith({
      "here/src/main.c": SOURCE,
      args: "-ignore-filename-regex [.]h$\r\n--ignore-filename-regex=ops",
    });
    expect(filesOf([...INPUTS, "@args"], cwd)).toEqual(["src/machine.c", "src/main.c"]);
    const moved = ["-compilation-dir=/build", "-path-equivalence=/build,here"];
    expect(filesOf([...INPUTS, ...moved, "here"], cwd)).toEqual(["/build/src/main.c"]);
  });

  test("lists the sources that it finds, and names the others", () => {
    const cwd = folderWith({ "src/main.c": SOURCE });
    const { status, stdout, stderr } = cov(["show", ...INPUTS, "-show-instantiations=0"], cwd);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^src\/main\.c:\n {4}1\| {7}\|line 1\n/);
    expect(stdout).toContain("   48|      2|line 48\n");
    expect(stderr).toContain("warning: src/machine.c: this source cannot be read");
  });

  test("writes a folder of text, and nothing outside it", () => {
    const cwd = folderWith({ "a/b/keep": "", "src/main.c": SOURCE });
    const args = ["show", ...INPUTS, "-compilation-dir=../..", "-o", "out"];
    expect(cov(args, join(cwd, "a/b")).status).toBe(0);
    expect(readdirSync(join(cwd, "a/b")).sort()).toEqual(["keep", "out"]);
    expect(readFileSync(join(cwd, "a/b/out/coverage/src/main.c.txt"), "utf8")).toContain("line 48");
    expect(readFileSync(join(cwd, "a/b/out/index.txt"), "utf8")).toMatch(/^TOTAL +108 /m);
  });

  test("writes a folder of HTML", () => {
    const cwd = folderWith({ "src/main.c": SOURCE });
    const args = ["show", ...INPUTS, "-format=html", "-Xdemangler=no-such-program"];
    expect(cov([...args, "-output-dir=out", "-ignore-filename-regex=machine"], cwd).status).toBe(0);
    const index = readFileSync(join(cwd, "out/index.html"), "utf8");
    expect(index).toContain("main.c");
    expect(index).not.toContain("machine.c");
    expect(cov(args, cwd)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("-output-dir"),
    });
  });

  test.each([
    ["export -debuginfod", "debuginfod"],
    ["report -name-allowlist=list", "name-allowlist"],
    ["report -show-expansions", "show-expansions"],
    ["export -format=html", "html"],
    ["show -path-equivalence=a", "FROM,TO"],
    ["show -ignore-filename-regex=(", "-ignore-filename-regex"],
    ["report -show-functions", "needs sources"],
    ["gcov", "gcov"],
  ])("refuses %s", (line, named) => {
    const { status, stdout, stderr } = cov([...line.split(" "), ...INPUTS]);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(named);
  });

  test("fails for a program or a profile that is not there", () => {
    for (const args of [
      [...INPUTS, "-object=gone"],
      [PROGRAM, "-instr-profile=gone"],
    ]) {
      const { status, stderr } = cov(["report", ...args]);
      expect(status).toBe(1);
      expect(stderr).toContain("gone");
    }
  });

  test("answers the questions by which callers probe it", () => {
    expect(cov(["--version"]).stdout).toMatch(/^proflens-cov .*LLVM version 22/);
    expect(cov(["-version"]).status).toBe(0);
    expect(cov(["show", "--help"]).stdout).toContain("--show-mcdc ");
  });
});
