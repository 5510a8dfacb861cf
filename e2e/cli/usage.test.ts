import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeBothBuilds } from "./cli.ts";

describeBothBuilds("usage", (cli) => {
  test("prints its version and its help", () => {
    const { version } = JSON.parse(readFileSync("package.json", "utf8"));
    expect(cli.run(["--version"])).toEqual({
      status: 0,
      stdout: `proflens ${version}\n`,
      stderr: "",
    });
    expect(cli.run(["--help"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("check"),
    });
    expect(cli.run(["show", "-help"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("--all-functions"),
    });
  });

  test.each([
    ["", "explain"],
    ["shwo a", 'there is no command "shwo"'],
    ["check", "inputs is required"],
    ["show a b", "not expected: b"],
    ["show a --cuonts", "--cuonts"],
    ["check a --llvm 99", 'there is no release "99": proflens knows LLVM 3.5 to 23'],
    ["show a --topn=-1", '"-1" is not a whole number'],
    ["show a --topn=4294967296", "--topn"],
    ["show a --value-cutoff=18446744073709551616", "is not a whole number"],
    ["show a --detailed-summary-cutoffs=1,1000000", "1000000"],
    ["show a -correlate=binary", "--correlate is not supported"],
    ["explain nonsense", 'there is no code "nonsense"'],
  ])("exits with 2 on `proflens %s`", (line, complaint) => {
    expect(cli.run(line.split(" ").filter(Boolean))).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(complaint),
    });
  });

  test("lists the codes and explains one", () => {
    expect(cli.run(["explain"]).stdout).toMatch(/^truncated +The file is cut short$/m);
    const { status, stdout } = cli.run(["explain", "raw-version-mismatch"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^raw-version-mismatch: The tool reads another raw version\n\nA raw/);
    expect(stdout).toContain("docs/compatibility.md");
  });
});
