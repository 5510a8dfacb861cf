import { expect, test } from "vitest";
import { describeBothBuilds } from "./cli.ts";

describeBothBuilds("where", (cli) => {
  const where = (...args: string[]) => cli.run(["where", ...args]);
  const pathOf = (...args: string[]) => JSON.parse(where("--json", ...args).stdout).path;

  test("prints the path first, and then what became of each setting", () => {
    const env = ["--env", "LLVM_PROFILE_FILE=a=%p.profraw"];
    expect(where("--flag=-fprofile-generate=pgo", ...env, "--cwd", "/srv")).toEqual({
      status: 0,
      stderr: "",
      stdout: `/srv/a=<pid>.profraw
  <pid> is the process id, which a forked child takes over from its parent

used     LLVM_PROFILE_FILE=a=%p.profraw
         it replaces the whole compiled-in path, directory included
ignored  -fprofile-generate=pgo
         \`LLVM_PROFILE_FILE\` outranks the name that it gives
`,
    });
  });

  test("takes flags after a space or an equals sign, and several of them", () => {
    expect(pathOf("--flag", "-fprofile-instr-generate=a")).toBe("a");
    expect(pathOf("--flag", "--coverage -coverage-data-file=a.gcda")).toBe("a.gcda");
    expect(pathOf("--flag=-C", "--flag=instrument-coverage", "--llvm=14")).toBe("default.profraw");
  });

  test("takes an empty --set-filename for a null pointer", () => {
    const flag = "--flag=-fprofile-instr-generate=a";
    expect(pathOf("--set-filename", "", flag)).toBe("default.profraw");
    expect(pathOf("--set-filename=", flag)).toBe("default.profraw");
  });

  test("applies the prefix to a .gcda, and to a .profraw for a relocating runtime", () => {
    const env = ["--env", "GCOV_PREFIX=/p", "--env", "GCOV_PREFIX_STRIP=1"];
    const flag = "--flag=-fprofile-instr-generate=a/b";
    expect(pathOf("--gcda", "/a/b.gcda", ...env)).toBe("/p/b.gcda");
    expect(pathOf(flag, ...env, "--relocating-runtime")).toBe("/p/b");
    expect(where(flag, ...env).stdout).toContain("LLVM_PROFILE_FILE=/p/b");
  });

  test("does not read its own environment", () => {
    const line = 'LLVM_PROFILE_FILE=own "$PROFLENS" where --flag=-fprofile-instr-generate=a';
    expect(cli.shell(line).stdout).toMatch(/^a\n/);
  });

  test("fails when there is no path", () => {
    const { status, stdout } = where("--flag=-O2");
    expect(status).toBe(1);
    expect(stdout).toMatch(/^error\[no-profile-written\]/);
  });

  test.each([
    [[], "--flag"],
    [["--flag=-O2", "--env", "TMPDIR"], "NAME=VALUE"],
    [["--flag=-O2", "--llvm=99"], "no release"],
  ])("refuses %j", (args, complaint) => {
    const { status, stderr } = where(...args);
    expect(status).toBe(2);
    expect(stderr).toContain(complaint);
  });
});
