// The limits on sample and heap profiles, from both sides and under caps.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { describeBothBuilds, folderWith, textRecord } from "../cli.ts";
import { rawHeapProfile, withMemProf } from "../heap-profile.ts";
import { uleb, words32 } from "../mapped-program.ts";
import { words } from "../raw-profile.ts";

const times = (count: number, bytes: Buffer) => Buffer.concat(Array(count).fill(bytes));

/** The magic number and the version. */
const BINARY = Buffer.from("ffe5d0b1f4c994a85367", "hex");
const EXTBINARY = Buffer.from("84e4d0b1f4c994a85367", "hex");
/** Of one function with one sample. */
const SUMMARY = uleb(1, 1, 0, 1, 1, 0);
const NAMES = Buffer.from("\x01f\0");
const functionOf = (depth: number) =>
  Buffer.concat([uleb(0, 0, 1), times(depth, uleb(0, 1, 1, 0, 0, 1)), uleb(1, 1, 0, 1, 0, 0)]);

/** Each writes a function in which callees are nested this deeply. */
const NESTED: Record<string, (depth: number) => string | Buffer> = {
  text: (depth) => {
    const callees = Array.from({ length: depth }, (_, i) => `${" ".repeat(i + 1)}1: g:1\n`);
    return `f:1:1\n${callees.join("")}${" ".repeat(depth + 1)}1: 1\n`;
  },
  binary: (depth) => Buffer.concat([BINARY, SUMMARY, NAMES, functionOf(depth)]),
  GCC: (depth) =>
    Buffer.concat([
      Buffer.from("adcg"),
      words32(1, 0, 0xaa000000, 0, 1, 1, "f".charCodeAt(0), 0xac000000, 0, 1, 1, 0),
      times(depth, words32(0, 0, 1, 1 << 16)),
      words32(0, 1, 0, 1 << 16, 0, 1, 0),
    ]),
  context: (depth) => `[${"f:1 @ ".repeat(depth)}f]:1:0\n 1: 1\n`,
};

/** An extensible binary profile whose compressed list of symbols declares this size. */
function withSymbols(size: number, packed: Buffer): Buffer {
  const [COMPRESSED, TABLE_END] = [1, 18 + 4 * 32];
  const sections = [
    [1, 0, SUMMARY],
    [2, 0, NAMES],
    [32, 0, functionOf(0)],
    [3, COMPRESSED, Buffer.concat([uleb(size, packed.length), packed])],
  ] as const;
  let end = TABLE_END;
  const table = sections.map(([type, flags, { length }]) => {
    end += length;
    return words(type, flags, end - length, length);
  });
  const contents = sections.map(([, , content]) => content);
  return Buffer.concat([EXTBINARY, words(sections.length), ...table, ...contents]);
}

describeBothBuilds("limits on sample and heap profiles", (cli) => {
  const run = (mebibytes: number, file: string | Buffer, line: string) =>
    cli.capped(mebibytes, line.split(" "), { cwd: folderWith({ a: file }) });
  const FINE = { status: 0, stderr: "" };

  test.each(Object.entries(NESTED))("1,000 levels of calls: %s", (_, nested) => {
    const merge = (depth: number) => run(32, nested(depth), "merge -j1 a --extbinary -o out");
    expect(merge(1000)).toMatchObject(FINE);
    expect(merge(1001).stderr).toContain("error[limit-exceeded]");
  });

  test("1,000 levels of callees that nesting makes of contexts", () => {
    const nest = (callers: number) => {
      const context = (count: number) => `[${"f:1 @ ".repeat(count)}f]:2:0\n 2: 1\n`;
      const contexts = Array.from({ length: callers + 1 }, (_, count) => context(count));
      const line = "merge -j1 a --convert-sample-profile-layout=nest --text";
      return run(96, `${contexts.join("")} 3: g:1\n  1: 1\n`, line);
    };
    expect(nest(999)).toMatchObject(FINE);
    expect(nest(1000).stderr).toContain("error[limit-exceeded]");
  });

  test("1 GiB of compressed sections", () => {
    const symbol = Buffer.alloc(2 ** 30, "a");
    symbol[symbol.length - 1] = 0;
    const packed = deflateSync(symbol, { level: 1 });
    expect(run(2200, withSymbols(2 ** 30, packed), "check -j1 a")).toMatchObject(FINE);
    expect(run(32, withSymbols(2 ** 30 + 1, packed), "check -j1 a").stdout).toContain(
      "error[limit-exceeded]",
    );
  });

  test("10,000 frames, raw and indexed", () => {
    const cwd = folderWith({ a: textRecord("f") });
    cli.run(["merge", "a", "--llvm=15", "-o", "indexed"], { cwd });
    const indexed = readFileSync(join(cwd, "indexed"));
    for (const write of [rawHeapProfile.bind(null, 5), withMemProf.bind(null, indexed)]) {
      expect(run(32, write(10_000), "check -j1 --strict a")).toMatchObject(FINE);
      expect(run(32, write(10_001), "check -j1 a").stdout).toContain("error[limit-exceeded]");
    }
  });
});
