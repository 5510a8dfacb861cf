import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, folderWith } from "./cli.ts";

const bytesOf = (name: string) => readFileSync(join("e2e/fixtures", name));

function buildFolder(more: Record<string, Uint8Array> = {}): string {
  return folderWith({
    "build/app": bytesOf("flow.elf"),
    "build/a.profraw": bytesOf("flow-a.profraw"),
    "build/b.profraw": bytesOf("flow-b.profraw"),
    ...more,
  });
}

describeBothBuilds("check with programs", (cli) => {
  const check = (cwd: string, ...args: string[]) => {
    const { status, stdout } = cli.run(["check", "--json", "--strict", ...args], { cwd });
    return { status, ...JSON.parse(stdout) };
  };

  test("says which runs belong to which program", () => {
    const cwd = buildFolder();
    expect(check(cwd, "build")).toMatchObject({
      status: 0,
      programs: [{ name: "build/app", status: "ok", runs: ["build/a.profraw", "build/b.profraw"] }],
      set_aside: [],
    });
    expect(check(cwd, "build/app"), "in the place of a profile").toMatchObject({
      status: 1,
      files: [{ diagnostics: [{ code: "not-a-profile" }] }],
    });
    const piped = cli.shell('cat build/a.profraw | "$PROFLENS" check build/app -', { cwd });
    expect(piped).toMatchObject({ status: 0, stdout: expect.stringContaining("build id is in -") });
  });

  test("the programs with which CMake tries a compiler are set aside", () => {
    const probe = "build/CMakeFiles/3.25.1/CompilerIdC/a.out";
    expect(check(buildFolder({ [probe]: bytesOf("flow.elf") }), "build")).toMatchObject({
      programs: [{ name: "build/app" }],
      set_aside: [{ name: probe }],
    });
  });

  test("a run of an earlier build is an error, and is in no coverage", () => {
    const old = bytesOf("flow-a.profraw");
    const [id] = check(buildFolder(), "build").programs[0].binary_ids;
    old.fill(0x77, old.indexOf(id, 0, "hex"), old.indexOf(id, 0, "hex") + 4);
    const cwd = buildFolder({ "build/old.profraw": old });
    const { status, files } = check(cwd, "build");
    expect(status).toBe(1);
    expect(files).toMatchObject([
      { status: "ok" },
      { status: "ok" },
      { diagnostics: [{ code: "wrong-program" }] },
    ]);
    const lcov = (folder: string) =>
      cli.run(["coverage", "build", "--format=lcov"], { cwd: folder });
    expect(lcov(cwd)).toMatchObject({ status: 1, stdout: lcov(buildFolder()).stdout });
  });

  test("the merge of the runs does not double them", () => {
    const cwd = buildFolder();
    const lcov = () => cli.run(["coverage", "build", "--format=lcov"], { cwd });
    const { stdout } = lcov();
    expect(cli.run(["merge", "build", "-o", "build/all.profdata"], { cwd }).status).toBe(0);
    expect(lcov()).toMatchObject({ status: 0, stdout });
  });
});
