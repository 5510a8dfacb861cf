import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export interface TestFile {
  name: string;
  bytes: Buffer;
}

export function load(path: string): TestFile {
  return { name: basename(path), bytes: readFileSync(new URL(path, import.meta.url)) };
}

export const RAW = load("fixtures/ledger.profraw");
export const INDEXED = load("fixtures/ledger.profdata");
export const TEXT = load("fixtures/ledger.proftext");
export const MCDC = load("fixtures/clang-22-mcdc.profraw");
export const RUST = load("fixtures/rustc-1.95.profraw");
export const RUN_8 = load("fixtures/clang-14-shapes.profraw");
export const RUN_8_TEXT = load("fixtures/clang-14-shapes.proftext");
export const RUN_10 = load("fixtures/clang-22-shapes.profraw");
export const RUN_10_TEXT = load("fixtures/clang-22-shapes.proftext");
export const PROGRAM = load("fixtures/flow.elf");
export const PROGRAM_BUILD_ID = "169f59a24b7ee5bfcc61ea8a633f347cdac98c40";
export const PROGRAM_RUNS = [
  load("fixtures/flow-a.profraw"),
  load("fixtures/flow-b.profraw"),
] as const;
export const TEMPORAL = load("cli/fixtures/temporal.profraw");
export const VTABLES = load("../public/samples/healthy.profraw");
export const RAW_8 = load("../public/samples/mismatched.profraw");
export const EMPTY: TestFile = { name: "empty.profraw", bytes: Buffer.alloc(0) };

export const named = (name: string, file: TestFile): TestFile => ({ ...file, name });

export const cut = ({ name, bytes }: TestFile, length: number): TestFile => ({
  name: `cut-${name}`,
  bytes: bytes.subarray(0, length),
});

export function withByte({ name, bytes }: TestFile, offset: number, value: number): TestFile {
  return { name: `edited-${name}`, bytes: Buffer.from(bytes).fill(value, offset, offset + 1) };
}

export function textProfile(functions: { name: string; counts: (number | bigint)[] }[]): TestFile {
  const records = functions.map(
    ({ name, counts }) => `${name}\n1\n${counts.length}\n${counts.join("\n")}\n`,
  );
  return { name: "made.proftext", bytes: Buffer.from(records.join("\n")) };
}

/** The counters of each record of a text profile, by "name hash", times `weight`. */
export function countsIn({ bytes }: TestFile, weight = 1n): Record<string, bigint[]> {
  const records = bytes
    .toString()
    .matchAll(/^(.+)\n# Func Hash:\n(\d+)\n.+\n\d+\n# Counter Values:\n((?:\d+\n)+)/gm);
  return Object.fromEntries(
    [...records].map(([, name, hash, counts = ""]) => [
      `${name} ${hash}`,
      counts
        .trim()
        .split("\n")
        .map((count) => BigInt(count) * weight),
    ]),
  );
}

/** Writes the files, whose names may have folders, and returns their paths. */
export function save(folder: string, files: TestFile[]): string[] {
  return files.map(({ name, bytes }) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
    return path;
  });
}
