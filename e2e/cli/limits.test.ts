// Hostile sizes under caps on memory and time. Limits that take gigabytes to reach are in large/.
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { codesUnderCap, describeBothBuilds, fixtureBytes, folderWith, textRecord } from "./cli.ts";
import { evenFunctions, packedNames, type RawShape, words, writeRaw } from "./raw-profile.ts";

const MEBIBYTE = 2 ** 20;
const ONE_FUNCTION = evenFunctions(1, 1);

const saved = (content: string | Uint8Array) => join(folderWith({ file: content }), "file");

function raw(shape: RawShape): string {
  const path = saved("");
  writeRaw(path, shape);
  return path;
}

describeBothBuilds("limits", (cli) => {
  test("200 bytes that declare 2^60 counters are refused", () => {
    const bytes = readFileSync(raw(ONE_FUNCTION)).subarray(0, 200);
    words(2n ** 60n).copy(bytes, 40);
    expect(codesUnderCap(cli, 8, saved(bytes))).toEqual(["malformed"]);
    expect(codesUnderCap(cli, 8, saved(`f\n1\n${2 ** 32 - 1}\n1\n`))).toEqual(["truncated"]);
    expect(codesUnderCap(cli, 8, saved(`f\n1\n${2n ** 60n}\n1\n`))).toEqual(["malformed"]);
  });

  test("no word of a file makes room for 2^60 or 2^31 of anything", () => {
    const files: Record<string, Buffer> = {};
    for (const name of ["ir.profraw", "ir.profdata"]) {
      const whole = fixtureBytes(name);
      for (let offset = 0; offset < 1600; offset += 8) {
        for (const value of [2n ** 60n, 2n ** 31n]) {
          files[`${name}-${offset}-${value}`] = Buffer.from(whole).fill(
            words(value),
            offset,
            offset + 8,
          );
        }
      }
    }
    const { stdout, stderr } = cli.capped(32, ["check", folderWith(files)]);
    expect(stderr).toBe("");
    expect(stdout).toContain("800 files checked");
    expect(stdout).not.toContain("out-of-memory");
  });

  test("names that inflate past their declared size, or declare too much, are not inflated", () => {
    // One letter alone would deflate to zeros, which look like lost sectors.
    const stream = deflateSync(Buffer.alloc(128 * MEBIBYTE, "some_function\x01"));
    const endless = raw({ ...ONE_FUNCTION, names: packedNames(100, stream) });
    expect(codesUnderCap(cli, 16, endless)).toEqual(["uncompress-failed"]);
    const names = Buffer.concat(Array(9).fill(packedNames(128 * MEBIBYTE, stream)));
    expect(codesUnderCap(cli, 16, raw({ ...ONE_FUNCTION, names }))).toEqual(["limit-exceeded"]);
  });

  test("two layers of gzip open, and three do not", () => {
    const twice = gzipSync(gzipSync(textRecord("f")));
    expect(codesUnderCap(cli, 8, saved(twice))).toEqual([]);
    expect(codesUnderCap(cli, 8, saved(gzipSync(twice)))).toEqual(["limit-exceeded"]);
  });

  test.each([
    [100, undefined],
    [101, { "counter-overflow": 1 }],
  ])("of %i diagnostics with one code, 100 are kept", (count, omitted) => {
    const records = Array.from({ length: count }, (_, i) => textRecord(`f${i}`, [2n ** 64n - 3n]));
    const { stdout } = cli.capped(8, ["check", "--json", saved(records.join(""))]);
    const [file] = JSON.parse(stdout).files;
    expect(file.diagnostics).toHaveLength(100);
    expect(file.omitted_diagnostics).toEqual(omitted);
  });

  test.each([
    ["of 10 MB", "n".repeat(10e6)],
    ["of 10 MB, in C++", `_Z${10e6}${"n".repeat(10e6)}v`],
    ["of 10 MB, with scopes", "a::".repeat(3.4e6)],
    ["nested 100,000 deep, in C++", `_Z1f${"P".repeat(100_000)}i`],
    ["nested 100,000 deep, in templates", `_Z1f${"1aI".repeat(100_000)}i${"E".repeat(100_000)}`],
    ["nested 100,000 deep, in Rust", `_R${"Nv".repeat(100_000)}C1a${"1b".repeat(100_000)}`],
    ["nested 1,000 deep, which is short enough to try", `_Z1f${"P".repeat(1000)}i`],
  ])("a name %s is read, shown, merged and compared", (_, name) => {
    const cwd = folderWith({ other: `:ir\n${textRecord("f")}` });
    writeRaw(join(cwd, "in"), { ...ONE_FUNCTION, functions: [{ name, first: 0, counters: 1 }] });
    const run = (...args: string[]) => {
      const { status, stdout, stderr } = cli.capped(400, args, { cwd });
      expect({ status, stderr }, args.join(" ")).toEqual({ status: 0, stderr: "" });
      return stdout;
    };
    run("merge", "in", "in", "-j1", "-o", "out");
    expect(run("show", "--covered", "out") === `${name}\n`).toBe(true);
    expect(run("show", "--json", "in")).toContain(name.slice(0, 100));
    // Two lists have the first 4,096 bytes of it.
    expect(run("diff", "other", "in").length).toBeLessThan(10_000);
  });

  test("200,000 records of one name are compared and merged", () => {
    const numbers = Array.from({ length: 200_000 }, (_, index) => index + 1);
    const cwd = folderWith({
      repeated: `:ir\n${numbers.map((size) => `f\n5\n1\n1\n1\n1\n1\n1\n${size}:1\n`).join("")}`,
      a: numbers.map((hash) => textRecord("f", [1], hash)).join(""),
      b: numbers.map((hash) => textRecord("f", [1], 1e6 + hash)).join(""),
    });
    const capped = (...args: string[]) => cli.capped(400, args, { cwd });
    expect(capped("overlap", "repeated", "repeated").stdout).toContain("overlap: 100.000%");
    expect(capped("overlap", "a", "a").stdout).toContain("Edge profile overlap: 100.000%");
    expect(capped("merge", "-j1", "a", "b", "-o", "out").stderr).toContain("[hash-mismatch]");
  });

  test("the JSON of a million counters is streamed", () => {
    const cwd = folderWith({ a: `f\n1\n1000000\n${"7\n".repeat(1e6)}` });
    const { stdout } = cli.capped(48, ["show", "--json", "a"], { cwd });
    expect(stdout.match(/"7"/g)?.length).toBeGreaterThan(1e6);
  });

  test("16,000 files merge in little memory, to the bytes of one with that weight", () => {
    const run = fixtureBytes("ir.profraw");
    const runs = Array.from({ length: 16_000 }, (_, index) => [`runs/${index}`, run]);
    const cwd = folderWith(Object.fromEntries(runs));
    const merged = (...args: string[]) =>
      cli.capped(64, ["merge", "-j1", "--text", ...args], { cwd });
    const all = merged("runs");
    expect(all.status).toBe(0);
    expect(all.stdout).toBe(merged("--weighted-input=16000,runs/0").stdout);
  });

  test("a link with names stays small, however long they are", () => {
    const names = Array.from({ length: 300 }, (_, i) => `${i}`.padEnd(20_000, "n"));
    const file = saved(names.map((name) => textRecord(name, [2n ** 64n - 3n])).join(""));
    const { stdout } = cli.capped(100, ["check", "--link=https://a/", "--link-names", file]);
    expect(stdout.trim().split("\n").at(-1)).toMatch(/^https:\/\/a\/#report=\S{1,8000}$/);
  });

  test("says so when memory runs out, and keeps the old output", () => {
    const cwd = folderWith({ out: "old" });
    writeRaw(join(cwd, "in"), { ...evenFunctions(100, 1e6), singleBytes: true });
    const { status, stderr } = cli.capped(200, ["merge", "in", "-o", "out"], { cwd });
    expect(status).toBe(1);
    expect(stderr).toContain("error[out-of-memory]: memory ran out");
    expect(readFileSync(join(cwd, "out"), "utf8")).toBe("old");
  });

  test("no failure mode skips an input that memory ran out on", () => {
    const cwd = folderWith({ out: "old", small: textRecord("f"), large: "" });
    truncateSync(join(cwd, "large"), 1500 * MEBIBYTE);
    const merge = ["merge", "--failure-mode=all", "small", "large", "-o", "out"];
    const { status, stderr } = cli.capped(200, merge, { cwd });
    expect(status).toBe(1);
    expect(stderr).toContain("nothing was written: memory ran out on 1 of 2 inputs");
    expect(readFileSync(join(cwd, "out"), "utf8")).toBe("old");
  });

  if (cli.build === "node") {
    test("refuses a file over 2 GiB without reading it", () => {
      const path = raw(ONE_FUNCTION);
      // The second is small again if its size is cut to 32 bits.
      for (const size of [2 ** 31 + 1, 2 ** 32 + readFileSync(path).length]) {
        truncateSync(path, size);
        expect(codesUnderCap(cli, 8, path)).toEqual(["limit-exceeded"]);
      }
    });
  }
});
