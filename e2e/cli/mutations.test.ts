import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { fixtureProfiles } from "../../scripts/fixtures.ts";
import { NATIVE_CLI, NODE_CLI } from "../../scripts/setup/products.ts";
import { folderWith } from "./cli.ts";

const MUTATIONS = 3000;

/** Whole numbers below a bound, the same on every run. */
function seeded(state: number) {
  return (bound: number) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

function mutations(): Record<string, Buffer> {
  const below = seeded(1);
  const seeds = fixtureProfiles().map((path) => readFileSync(path));
  const extremes = [
    0n,
    1n,
    2n ** 31n,
    2n ** 32n - 1n,
    2n ** 32n + 8n,
    2n ** 60n,
    2n ** 63n,
    2n ** 64n - 1n,
  ];
  const edits: ((bytes: Buffer, at: number) => Buffer)[] = [
    (bytes, at) => bytes.subarray(0, at),
    (bytes, at) => bytes.fill(below(256), at, at + 1),
    (bytes, at) => bytes.fill(0, at, Math.min(bytes.length, at + below(2000))),
    (bytes, at) => Buffer.concat([bytes.subarray(0, at), bytes.subarray(below(bytes.length))]),
    // Where 32-bit sizes could part ways with 64-bit ones.
    (bytes, at) => {
      bytes.writeBigUInt64LE(
        extremes[below(extremes.length)] as bigint,
        8 * (at % (below(2) ? 24 : bytes.length >> 3)),
      );
      return bytes;
    },
  ];
  return Object.fromEntries(
    Array.from({ length: MUTATIONS }, (_, index) => {
      const bytes = Buffer.from(seeds[below(seeds.length)] as Buffer);
      const edited = edits[index % edits.length]?.(bytes, below(bytes.length)) as Buffer;
      return [`in/${index}.profraw`, edited];
    }),
  );
}

test("both builds give the same report, and the same salvage, on seeded mutations", () => {
  const cwd = folderWith(mutations());
  const salvage = ["merge", "in", "--salvage", "--allow-mixed", "--llvm=23", "-o", "-"];
  const [native, node] = [NATIVE_CLI, NODE_CLI].map((program) => {
    const run = (args: string[]) =>
      spawnSync(resolve(program), args, { cwd, maxBuffer: 2 ** 28 }).stdout;
    return {
      report: run(["check", "--json", "in"]).toString().split("\n"),
      salvaged: run(salvage).toString("hex"),
    };
  });
  expect(native?.report.length).toBeGreaterThan(MUTATIONS);
  expect(native?.salvaged.length).toBeGreaterThan(10_000);
  expect(node).toEqual(native);
});
