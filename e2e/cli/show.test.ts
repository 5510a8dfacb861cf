import { expect, test } from "vitest";
import { describeBothBuilds, fixture, fixtureBytes, textRecord } from "./cli.ts";

const raw = fixture("ir.profraw");

describeBothBuilds("show", (cli) => {
  const show = (input: string | Uint8Array, ...flags: string[]) =>
    cli.run(["show", ...flags, "-"], { input });

  test("prints what llvm-profdata 22 printed", () => {
    const listing = ["--all-functions", "--counts", "--ic-targets", "--memop-sizes"];
    const facts = ["--detailed-summary", "--binary-ids", "--profile-version"];
    expect(cli.run(["show", ...listing, ...facts, raw])).toEqual({
      status: 0,
      stdout: fixtureBytes("ir.show.txt").toString(),
      stderr: "",
    });
  });

  test("takes LLVM's spellings of options", () => {
    const expected = cli.run(["show", "--counts", "--function", "step", "--topn", "2", raw]);
    expect(expected.stdout).toContain("  step:\n");
    expect(cli.run(["show", "-counts", "-function=step", "-topn", "2", raw])).toEqual(expected);
    expect(
      cli.run([
        "show",
        raw,
        "-instr",
        "--counts=true",
        "-covered=false",
        "-function",
        "step",
        "-topn=9",
        "--topn=2",
      ]),
    ).toEqual(expected);
  });

  test("takes a value that looks like an option", () => {
    const input = textRecord("-counts") + textRecord("-[Shape area]");
    expect(show(input, "-function", "-counts").stdout).toContain("  -counts:\n");
    expect(show(input, "--function=-[Shape").stdout).toContain("  -[Shape area]:\n");
  });

  test("takes an empty value without swallowing the next argument", () => {
    expect(cli.run(["show", "--function=", raw])).toEqual(cli.run(["show", raw]));
  });

  test("gives the whole profile as JSON, with all 64 bits", () => {
    const input = textRecord("_Z1fi", [2n ** 63n + 1n, 0], 255) + textRecord("g");
    const { status, stdout } = show(input, "--json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      schema: 1,
      format: "text",
      records: [
        {
          name: "_Z1fi",
          demangled: "f(int)",
          hash: "0x00000000000000ff",
          counts: ["9223372036854775809", "0"],
        },
        { name: "g" },
      ],
    });
    expect(JSON.parse(show(input, "--json", "--function=g").stdout).records).toHaveLength(1);
  });

  test("prints a fault on standard error and nothing else, or in the JSON", () => {
    const cut = fixtureBytes("ir.profraw").subarray(0, 100);
    expect(show(cut)).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^error\[truncated\]/),
    });
    const { status, stdout, stderr } = show(cut, "--json");
    expect([status, stderr]).toEqual([1, ""]);
    expect(JSON.parse(stdout).diagnostics[0].code).toBe("truncated");
  });

  test("keeps a warning out of the listing", () => {
    const { status, stdout, stderr } = show(":ir\n");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Instrumentation level: IR/);
    expect(stderr).toMatch(/^warning\[no-functions\]/);
  });

  test.each([
    ["an empty file", ["-"], "empty-raw-profile"],
    ["a directory", [fixture(".")], "unreadable"],
    ["a version that --llvm does not read", ["--llvm=18", raw], "raw-version-mismatch"],
  ])("fails on %s", (_, args, code) => {
    const { status, stdout, stderr } = cli.run(["show", ...args], { input: "" });
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toContain(`error[${code}]`);
  });

  test("escapes names in a listing, and keeps them exact in text that goes to a pipe", () => {
    const name = "größe\x1b[31m";
    const input = `${textRecord(name)}1\n0\n1\n1\n${name}:1\n`;
    for (const flags of [
      ["--all-functions", "--ic-targets", "--topn=1"],
      ["--covered"],
      ["--value-cutoff=9", "--list-below-cutoff"],
    ]) {
      const { stdout } = show(input, ...flags);
      expect(stdout).toContain("größe\\x1b[31m");
      expect(stdout).not.toContain("\x1b");
    }
    expect(show(input, "--all-functions", "--text").stdout).toContain(`${name}\n# Func Hash:`);
  });
});
