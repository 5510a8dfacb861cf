// Limits that take gigabytes to reach, from both sides. `npm run large` runs these.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { codesUnderCap, describeBothBuilds, folderWith, textRecord } from "../cli.ts";
import { evenFunctions, packedNames, plainNames, writeRaw } from "../raw-profile.ts";

const MEBIBYTE = 2 ** 20;
const GIBIBYTE = 2 ** 30;

const newPath = () => join(folderWith(), "file");

/** Has one function at each end of a counters section of this size. */
function wideProfile(bytes: number): string {
  const path = newPath();
  const last = bytes / 8 - 1;
  const functions = [
    { name: "first", first: 0, counters: 1 },
    { name: "last", first: last, counters: 1 },
  ];
  writeRaw(path, { functions, counters: last + 1, counts: { 0: 3, [last]: 7 } });
  return path;
}

/** A text profile with comments up to this size, as gzip members of 16 MiB. */
function gzipOfSize(size: number): string {
  const comment = (length: number) => gzipSync(`${"#".repeat(length - 1)}\n`);
  const [record, piece] = [textRecord("f"), 16 * MEBIBYTE];
  const rest = size - record.length;
  const pieces = Array(Math.floor(rest / piece)).fill(comment(piece));
  const path = newPath();
  writeFileSync(path, Buffer.concat([gzipSync(record), ...pieces, comment(rest % piece)]));
  return path;
}

describeBothBuilds("large limits", (cli) => {
  test("names of 1 GiB are read, and one byte more is refused unread", () => {
    const stream = (size: number) => packedNames(size, deflateSync(Buffer.alloc(size, "a")));
    const own = "function_0";
    const most = Array(63).fill(stream(16 * MEBIBYTE));
    const withNamesOf = (extra: number) => {
      const path = newPath();
      const blocks = [plainNames(own), ...most, stream(16 * MEBIBYTE - own.length + extra)];
      writeRaw(path, { ...evenFunctions(1, 1), names: Buffer.concat(blocks) });
      return path;
    };
    expect(codesUnderCap(cli, 200, withNamesOf(0))).toEqual([]);
    expect(codesUnderCap(cli, 16, withNamesOf(1))).toEqual(["limit-exceeded"]);
  });

  test("a merge refuses a gzip file past the limit with the memory of one attempt", () => {
    const args = ["merge", gzipOfSize(2 * GIBIBYTE + MEBIBYTE), "-o", newPath()];
    expect(cli.capped(cli.build === "native" ? 2600 : 3600, args).stderr).toContain(
      "error[limit-exceeded]",
    );
  });

  test("gzip that inflates to 2 GiB is read, and more is refused", () => {
    const most = cli.build === "native" ? 2 * GIBIBYTE : 2 * GIBIBYTE - MEBIBYTE;
    expect(codesUnderCap(cli, 4000, gzipOfSize(most))).toEqual([]);
    expect(codesUnderCap(cli, 4000, gzipOfSize(2 * GIBIBYTE + 1))).toEqual(["limit-exceeded"]);
    expect(codesUnderCap(cli, 4000, gzipOfSize(100 * GIBIBYTE))).toEqual(["limit-exceeded"]);
  });

  const size = cli.build === "native" ? 4 * GIBIBYTE + MEBIBYTE : 2 * GIBIBYTE - MEBIBYTE;
  test(`a file of ${size} bytes is read to its end`, () => {
    const [path, out] = [wideProfile(size), newPath()];
    const cap = size / MEBIBYTE + 200;
    expect(cli.capped(cap, ["show", "--text", "--all-functions", path]).stdout).toMatch(
      /Values:\n3\n\nlast\n.*Values:\n7\n/s,
    );
    expect(cli.capped(cap, ["merge", "--text", path, "-o", out]).status).toBe(0);
    expect(readFileSync(out, "utf8")).toMatch(/Values:\n3\n\nlast\n.*Values:\n7\n/s);
  });

  if (cli.build === "node") {
    test("more single-byte counters than wasm can widen are out of memory", () => {
      const path = newPath();
      writeRaw(path, { ...evenFunctions(1, 2 ** 28), singleBytes: true });
      expect(codesUnderCap(cli, 600, path)).toEqual(["out-of-memory"]);
    });
  }
});
