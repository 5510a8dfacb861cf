// The limits on programs, mappings, sources and archives, from both sides and under caps.

import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { tar } from "../../archives.ts";
import { cliOf, describeBothBuilds, folderWith, textRecord } from "../cli.ts";
import { elf, type MappedFunction, mappedProgram, sized, uleb } from "../mapped-program.ts";

const MEBIBYTE = 2 ** 20;
const COUNTER = 1;

/** One region in one file, from the first line to this one. */
const reaching = (line: number) => uleb(1, 1, 0, 1, COUNTER, 1, 1, line - 1, 2);

/** `(a || b) && (c || d) && ...`, which has two to the power of `pairs` ways to be true. */
function decisionOf(pairs: number) {
  const [DECISION, CONDITION] = [40, 48];
  const vectors = 2 ** (pairs + 1) - 1;
  const conditions = Array.from({ length: 2 * pairs }, (_, index) => {
    const nextPair = index + 2 - (index % 2) < 2 * pairs ? index + 3 - (index % 2) : 0;
    const ifFalse = index % 2 === 0 ? index + 2 : 0;
    return uleb(
      CONDITION,
      COUNTER,
      COUNTER,
      index + 1,
      nextPair,
      ifFalse,
      0,
      index + 1,
      0,
      index + 2,
    );
  });
  const bytes = Math.ceil(vectors / 8);
  return {
    mapping: Buffer.concat([
      uleb(1, 1, 0, 2 + conditions.length, COUNTER, 1, 1, 2, 2),
      uleb(DECISION, vectors, conditions.length, 1, 1, 0, conditions.length + 1),
      ...conditions,
    ]),
    profile: `f\n1\n1\n1\n$${bytes}\n${"255\n".repeat(bytes)}`,
  };
}

describeBothBuilds("limits on programs", (cli) => {
  /** All that `coverage` says. A second function keeps the report from being empty. */
  function coverageOf(mebibytes: number, functions: MappedFunction[], profile = textRecord("f")) {
    const program = mappedProgram([...functions, { name: "g", mapping: reaching(1) }]);
    const cwd = folderWith({ program, "a.proftext": profile });
    const { stdout, stderr } = cli.capped(mebibytes, ["coverage", "-j1", "program", "a.proftext"], {
      cwd,
    });
    return { stdout, stderr };
  }
  const withoutComplaint = (text: string | RegExp) => ({
    stdout: expect.stringMatching(text),
    stderr: "",
  });

  test("a million sections, and a table of 256 MiB", () => {
    const complaintAbout = (mebibytes: number, sizes: { count?: number; namesSize?: number }) => {
      const program = elf({}, sizes);
      const cwd = folderWith({ program });
      truncateSync(join(cwd, "program"), program.length + (sizes.namesSize ?? 0));
      return cli.capped(mebibytes, ["coverage", "program"], { cwd }).stderr;
    };
    expect(complaintAbout(700, { count: 1e6 })).toContain("error[no-coverage-mapping]");
    expect(complaintAbout(16, { count: 1e6 + 1 })).toContain("too many sections: 1000001");
    expect(complaintAbout(700, { namesSize: 256 * MEBIBYTE })).toContain(
      "error[no-coverage-mapping]",
    );
    expect(complaintAbout(16, { namesSize: 256 * MEBIBYTE + 1 })).toContain(
      "error[limit-exceeded]",
    );
  });

  test("a million members of a static library", () => {
    const member = `${"a.txt/".padEnd(48)}${"0".padEnd(10)}\`\n`;
    const withMembers = (count: number) => {
      const cwd = folderWith({ "lib.a": `!<arch>\n${member.repeat(count)}` });
      return cli.capped(500, ["coverage", "lib.a"], { cwd }).stderr;
    };
    expect(withMembers(1e6)).toContain("error[no-coverage-mapping]");
    expect(withMembers(1e6 + 1)).toContain("too many members: 1000001");
  });

  test("line 10 million, and 200 million lines in all", () => {
    const spanning = (...lines: number[]) =>
      coverageOf(
        32,
        lines.map((line, index) => ({ name: `f${index || ""}`, mapping: reaching(line) })),
      );
    expect(spanning(1e7)).toEqual(withoutComplaint("10000000 of 10000001"));
    expect(spanning(1e7 + 1).stderr).toMatch(/^warning.*"f"/);
    expect(spanning(...Array(19).fill(1e7), 1e7 - 1)).toEqual(withoutComplaint("of 200000000"));
    expect(spanning(...Array(20).fill(1e7)).stderr).toContain("error[limit-exceeded]");
  });

  test("a million files in a unit, and 256 MiB of their paths", () => {
    const withPaths = (mebibytes: number, count: number, list: Buffer) =>
      coverageOf(mebibytes, [{ name: "f", mapping: reaching(1), paths: { count, list } }]);
    const files = (count: number) =>
      withPaths(
        600,
        count,
        Buffer.concat(Array.from({ length: count }, (_, i) => sized(`/${i % 1000}.c`))),
      );
    expect(files(1e6)).toEqual(withoutComplaint("1 of 2"));
    expect(files(1e6 + 1).stderr).toContain("[malformed]");
    const start = Buffer.concat([sized("/src"), sized("f.c")]);
    const bytes = (mebibytes: number, size: number) =>
      withPaths(mebibytes, 2, Buffer.concat([start], size));
    expect(bytes(600, 256 * MEBIBYTE)).toEqual(withoutComplaint("1 of 2"));
    expect(bytes(16, 256 * MEBIBYTE + 1).stderr).toContain("[malformed]");
  });

  test("16,777,215 macro uses in a function", () => {
    const withFileIds = (mebibytes: number, count: number) => {
      const regions = Buffer.concat([uleb(0, 1, COUNTER, 1, 1, 0, 2), Buffer.alloc(count - 1)]);
      const mapping = Buffer.concat([uleb(count), Buffer.alloc(count, 1), regions]);
      return coverageOf(mebibytes, [{ name: "f", mapping }]);
    };
    expect(withFileIds(2000, 2 ** 24)).toEqual(withoutComplaint("1 of 2"));
    expect(withFileIds(400, 2 ** 24 + 1).stderr).toContain("more macro uses than the limit");
  });

  test("the test vectors of a decision", () => {
    const withPairs = (pairs: number) => {
      const { mapping, profile } = decisionOf(pairs);
      return coverageOf(64, [{ name: "f", mapping }], profile);
    };
    expect(withPairs(12)).toEqual(withoutComplaint(/MC\/DC .* 24 of 24/));
    expect(withPairs(13).stderr).toContain("more executed test vectors than the limit");
  });

  test("a source of 256 MiB", () => {
    const program = mappedProgram([{ name: "f", mapping: reaching(1) }]);
    const cwd = folderWith({ program, "a.proftext": textRecord("f"), "src/f.c": "{}\n" });
    const withSize = (mebibytes: number, size: number) => {
      truncateSync(join(cwd, "src/f.c"), size);
      const args = ["coverage", "-j1", "program", "a.proftext", "--sources=src", "--format=json"];
      return JSON.parse(cli.capped(mebibytes, args, { cwd }).stdout).files[0].source_status;
    };
    expect(withSize(700, 256 * MEBIBYTE)).toBe("used");
    expect(withSize(16, 256 * MEBIBYTE + 1)).toBe("absent");
  });
});

// Under Node, no one block can be as large.
test("the native command inflates 2 GiB of a debug section, and no more", () => {
  const fixtureOf = (name: string) => readFileSync(join("e2e/fixtures/correlation", name));
  const program = fixtureOf("zlib.debug");
  const [DEBUG_STR, HEADER_BYTES] = [34, 24];
  const entry = program.readUInt32LE(40) + 64 * DEBUG_STR;
  const section = program.subarray(program.readUInt32LE(entry + 24));
  const strings = inflateSync(section.subarray(HEADER_BYTES));
  const packed = deflateSync(Buffer.concat([strings], 2 ** 31), { level: 1 });
  program.writeUInt32LE(program.length, entry + 24);
  program.writeUInt32LE(HEADER_BYTES + packed.length, entry + 32);
  const declaring = (mebibytes: number, size: number) => {
    section.writeUInt32LE(size, 8);
    const app = Buffer.concat([program, section.subarray(0, HEADER_BYTES), packed]);
    const cwd = folderWith({ app, run: fixtureOf("zstd-a.profraw") });
    const args = ["merge", "-j1", "run", "--debug-info=app", "--text"];
    return cliOf("native").capped(mebibytes, args, { cwd });
  };
  expect(declaring(2200, 2 ** 31)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("main"),
  });
  expect(declaring(32, 2 ** 31 + 1).stderr).toContain("error[limit-exceeded]");
});

test("the native command unpacks 100,000 files and 4 GiB, and no more", async () => {
  const cli = cliOf("native");
  const run = Buffer.from(textRecord("f"));
  const checkOf = (cwd: string) => cli.capped(128, ["check", "-j1", "ci.tar"], { cwd }).stdout;
  const withFiles = async (count: number) => {
    const logs = Array.from({ length: count - 1 }, (_, index) => [`${index}.log`, Buffer.alloc(0)]);
    return checkOf(
      folderWith({ "ci.tar": await tar({ "a.proftext": run, ...Object.fromEntries(logs) }) }),
    );
  };
  expect(await withFiles(100_000)).toContain("1 fine");
  expect(await withFiles(100_001)).toContain("error[limit-exceeded]");
  const withBytes = (size: number) => {
    const cwd = folderWith({ "a.proftext": run, log: "log\n" });
    truncateSync(join(cwd, "log"), size - run.length);
    cli.shell("tar -cSf ci.tar a.proftext log", { cwd });
    return checkOf(cwd);
  };
  expect(withBytes(2 ** 32)).toContain("1 fine");
  expect(withBytes(2 ** 32 + 1)).toContain("error[limit-exceeded]");
});
