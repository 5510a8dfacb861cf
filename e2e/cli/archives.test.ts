import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { paddedGzip, tar, tarGz, zip, zstd } from "../archives.ts";
import { cliOf, fixtureBytes, folderWith, textRecord } from "./cli.ts";

const cli = cliOf("native");
const run = (count: number) => Buffer.from(textRecord("f", [count]));
const RUNS = { "a/1.proftext": run(1), "b/1.proftext": run(20), "test.log": Buffer.from("PASS\n") };
const plain = await tar(RUNS);
const deflatedZip = await zip(RUNS);
const storedZip = await zip(RUNS, { "b/1.proftext": { level: 0 } });
const encryptedZip = await zip(RUNS, { "b/1.proftext": { password: "p" } });
const emptyZip = await zip({ "folder/": Buffer.alloc(0) });
const xz = (bytes: Uint8Array) => execFileSync("xz", { input: bytes });
const flipped = (bytes: Buffer, at: number) =>
  Buffer.from(bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)));

function check(files: Record<string, Uint8Array>, ...args: string[]) {
  const cwd = folderWith(files);
  const inputs = args.length > 0 ? args : Object.keys(files);
  const report = JSON.parse(cli.run(["check", "--json", ...inputs], { cwd }).stdout);
  const reasons = (diagnostics: { reason: string }[]) => diagnostics.map(({ reason }) => reason);
  return {
    files: Object.fromEntries(
      report.files.map((file: { name: string; diagnostics: [] }) => [
        file.name,
        reasons(file.diagnostics).join(),
      ]),
    ),
    setAside: report.set_aside.map(({ name }: { name: string }) => name),
  };
}

/** The one count of what these merge to. */
function merged(files: Record<string, Uint8Array>, ...args: string[]): number {
  const { stdout, status, stderr } = cli.run(["merge", "--text", ...args], {
    cwd: folderWith(files),
  });
  expect(status, stderr).toBe(0);
  return Number(stdout.trim().split("\n").at(-1));
}

describe("a named archive stands for its files", () => {
  test.each([
    ["ci.zip", storedZip],
    ["ci.tar", plain],
    ["ci.tar.gz", gzipSync(plain)],
    ["padded.tgz", paddedGzip(plain, 700)],
    ["ci.tar.xz", xz(plain)],
    ["ci.tar.zst", zstd(plain)],
    ["artifact", deflatedZip],
  ])("%s", (name, bytes) => {
    expect(check({ [name]: bytes })).toEqual({
      files: { [`${name}/a/1.proftext`]: "", [`${name}/b/1.proftext`]: "" },
      setAside: [`${name}/test.log`],
    });
    expect(merged({ [name]: bytes }, name)).toBe(21);
  });

  test("with its weight, and as often as it is named", () => {
    expect(merged({ "ci.tar": plain }, "ci.tar", "--weighted-input=2,ci.tar")).toBe(63);
  });

  test("two levels deep, and no deeper", async () => {
    const inner = await zip({ "runs.tar.gz": gzipSync(plain) });
    expect(merged({ "ci.zip": inner }, "ci.zip")).toBe(21);
    expect(check({ "ci.tar": await tar({ "inner.zip": inner }) })).toEqual({
      files: {},
      setAside: ["ci.tar/inner.zip/runs.tar.gz"],
    });
  });

  test.each(["all.tar", "all.profraw.tar.xz"])(
    "but not if it is found beside runs, as %s",
    async (name) => {
      const build = { ...RUNS, [name]: xz(plain), "cut.tar": plain.subarray(0, 1540) };
      expect(merged(build, ".")).toBe(21);
      expect(merged({ "ci.tar": await tar(build) }, "ci.tar")).toBe(21);
    },
  );

  test("nor if it is named as a profile", () => {
    expect(check({ "app.profdata": plain }).files).toEqual({ "app.profdata": "wrapped" });
  });

  test("in coverage, with its programs", () => {
    const sample = resolve("public/samples/coverage.tar.gz");
    const cwd = folderWith();
    execFileSync("tar", ["-xzf", sample], { cwd });
    const lcov = (input: string) => cli.run(["coverage", "--format=lcov", input], { cwd }).stdout;
    expect(lcov(sample)).toContain("DA:");
    expect(lcov(sample)).toBe(lcov("parcel"));
    const text = (input: string) =>
      cli.run(["coverage", input, "--sources", input], { cwd }).stdout;
    expect(text(sample)).not.toContain("Without a source");
    expect(text(sample)).toBe(text("parcel"));
  });

  test("in diff, and in show if there is one profile", async () => {
    const cwd = folderWith({ "all.tar": plain, "one.zip": await zip({ "x.proftext": run(7) }) });
    const { stdout } = cli.run(["diff", "--json", "all.tar", "one.zip"], { cwd });
    expect(JSON.parse(stdout)).toMatchObject({
      base: { summary: { total_count: "21" } },
      new: { summary: { total_count: "7" } },
    });
    expect(cli.run(["show", "one.zip"], { cwd }).stdout).toContain("Maximum function count: 7");
    expect(cli.run(["show", "all.tar"], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("all.tar holds 2 profiles"),
    });
  });
});

describe("a compressed file stands for its content", () => {
  test.each([
    ["xz", xz],
    ["zst", zstd],
    ["gz", gzipSync],
  ] as const)("%s, and counts once beside its original", (extension, compress) => {
    const files = { [`a.proftext.${extension}`]: compress(run(5)) };
    expect(merged(files, `a.proftext.${extension}`)).toBe(5);
    expect(merged(files, ".")).toBe(5);
    expect(merged({ ...files, "a.proftext": run(5) }, ".")).toBe(5);
    expect(merged({ ...files, "a.proftext": run(1) }, ".")).toBe(6);
  });

  test("also two archives deep, and if it is empty", async () => {
    const runs = await tar({ "a.proftext.xz": xz(run(5)), "b.profraw.xz": xz(Buffer.alloc(0)) });
    expect(merged({ "ci.zip": await zip({ "runs.tar": runs }) }, "ci.zip")).toBe(5);
  });

  test("but not for a release of LLVM", () => {
    const files = { "a.profraw.zst": zstd(fixtureBytes("ir.profraw")) };
    expect(check(files).files).toEqual({ "a.profraw.zst": "" });
    expect(check(files, "--llvm=22", ".").files).toEqual({ "./a.profraw.zst": "wrapped" });
  });
});

describe("the names in an archive", () => {
  test("lead nowhere else, and nothing is left behind", async () => {
    const cwd = folderWith({
      "ci.zip": await zip({
        "../../up.proftext": run(1),
        "/root.proftext": run(1),
        "win\\path.proftext": run(1),
        "__MACOSX/._up.proftext": Buffer.from("junk"),
      }),
    });
    const { stdout } = cli.shell(`TMPDIR=. "$PROFLENS" merge --dump-input-file-list ci.zip`, {
      cwd,
    });
    expect(stdout).toBe(
      "1,ci.zip/root.proftext\n1,ci.zip/up.proftext\n1,ci.zip/win/path.proftext\n",
    );
    expect(readdirSync(cwd)).toEqual(["ci.zip"]);
  });

  test.each([zip, tar])("stay apart if they differ only beyond ASCII", async (pack) => {
    const files = { ci: await pack({ "é.proftext": run(1), "è.proftext": run(2) }) };
    expect(Object.keys(check(files).files)).toEqual(["ci/è.proftext", "ci/é.proftext"]);
  });

  const mergeAfter = (line: string) =>
    cli.shell(`${line} && "$PROFLENS" merge --text ci.tar`, {
      cwd: folderWith({ "a.proftext": run(1), later: run(30) }),
    });

  test("count once if they are links, or are repeated", () => {
    const { stdout } =
      mergeAfter(`ln a.proftext hard.proftext && ln -s "$PWD/a.proftext" soft.proftext &&
      tar -cf ci.tar *.proftext && tar -rf ci.tar a.proftext`);
    expect(stdout.trim()).toMatch(/\n1$/);
  });

  test.each([
    [
      "tar -cf ci.tar a.proftext && cp later a.proftext && tar -rf ci.tar a.proftext",
      "two different profiles",
    ],
    ["ln -s later b.proftext && tar -cf ci.tar *.proftext", "a link to a profile outside it"],
  ])("lose no run in silence: %s", (line, cause) => {
    expect(mergeAfter(line)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  });

  test("a link may lead to another link", () => {
    const links = "ln -s a.proftext b.proftext && ln -s b.proftext c.proftext";
    expect(mergeAfter(`${links} && tar -cf ci.tar *.proftext`).status).toBe(0);
  });
});

describe("an archive that is not whole fails a merge, and says why", () => {
  const stored = gzipSync(plain, { level: 0 });
  const packed = xz(plain);
  test.each([
    ["a tar cut inside a file", plain.subarray(0, 1540), "archive-damaged"],
    ["a tar cut between files", plain.subarray(0, 1024), "archive-damaged"],
    ["a cut tar.gz", stored.subarray(0, -4), "archive-damaged"],
    [
      "a changed count in a tar.gz",
      flipped(stored, stored.indexOf("\n20\n") + 1),
      "archive-damaged",
    ],
    [
      "a changed count in a zip",
      flipped(storedZip, storedZip.indexOf("\n20\n") + 1),
      "archive-damaged",
    ],
    ["a cut zip", storedZip.subarray(0, storedZip.indexOf("\n20\n")), "archive-damaged"],
    ["a cut tar.xz", packed.subarray(0, -9), "archive-damaged"],
    ["a password", encryptedZip, "archive-unsupported"],
    ["a long window", zstd(plain, 30), "archive-unsupported"],
    ["no files", emptyZip, "unreadable"],
  ])("%s", (_, bytes, reason) => {
    expect(check({ ci: bytes }).files.ci).toBe(reason);
    const cwd = folderWith({ ci: bytes });
    expect(cli.run(["merge", "ci", "-o", "out"], { cwd }).status).toBe(1);
    expect(readdirSync(cwd)).toEqual(["ci"]);
  });

  test("what came before the fault can still be merged", () => {
    expect(merged({ ci: plain.subarray(0, 1540) }, "ci", "--failure-mode=all")).toBe(1);
  });

  test("a file that is declared past the limit is refused unread", () => {
    const { stdout } = cli.shell(
      `truncate -s $((2 ** 32 + 1)) big && tar -cSf ci.tar big && ulimit -f 1024 && "$PROFLENS" check ci.tar`,
      { cwd: folderWith() },
    );
    expect(stdout).toContain("error[limit-exceeded]: the archive unpacks to too much");
  });
});

test("an output does not replace the archive that is read", async () => {
  const bytes = await tarGz(RUNS);
  const cwd = folderWith({ "ci.tgz": bytes });
  expect(cli.run(["merge", "ci.tgz", "-o", "ci.tgz"], { cwd }).status).toBe(2);
  expect(readFileSync(join(cwd, "ci.tgz"))).toEqual(bytes);
});

test("the command for Node says how to unpack an archive", async () => {
  const cwd = folderWith({ "ci.zip": await zip(RUNS) });
  expect(cliOf("node").run(["check", "ci.zip"], { cwd }).stdout).toContain("unzip FILE");
});
