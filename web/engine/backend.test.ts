import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import createCore from "#core";
import { Backend } from "./backend.ts";
import type { Query } from "./types.ts";

const core = await createCore({ wasmBinary: readFileSync("build/wasm/core.wasm") });
const QUERY: Query = { search: "", sort: "file", descending: false };
const RANGE = { first: 0, count: 10 };
const LARGE = 2n ** 63n + 1n;

function textProfile(id: number, functionName: string) {
  const blob = new Blob([`${functionName}\n${LARGE}\n2\n${LARGE}\n1\n`]);
  return { id, name: `${functionName}.proftext`, blob };
}

test("counts and hashes keep all 64 bits", async () => {
  const backend = new Backend(core);
  const file = textProfile(0, "f");
  expect((await backend.check(file, "")).summary?.max_count).toBe(LARGE);
  const { rows } = await backend.functions(file, QUERY, RANGE);
  expect(rows).toMatchObject([{ hash: LARGE, first: LARGE, total: LARGE + 1n }]);
  expect(await backend.counters(file, 0, RANGE)).toEqual([LARGE, 1n]);
});

test("the viewed profile is read once, however many files are checked meanwhile", async () => {
  const backend = new Backend(core);
  const viewed = textProfile(0, "viewed");
  const reads = vi.spyOn(viewed.blob, "stream");
  await backend.check(viewed, "");
  for (const id of [1, 2, 3]) {
    const { rows } = await backend.functions(viewed, QUERY, RANGE);
    expect(rows).toMatchObject([{ name: "viewed" }]);
    await backend.check(textProfile(id, "other"), "");
  }
  expect(reads).toHaveBeenCalledOnce();
});

test("a file that the worker has never seen is opened from its handle", async () => {
  const { rows } = await new Backend(core).functions(textProfile(7, "f"), QUERY, RANGE);
  expect(rows).toMatchObject([{ name: "f" }]);
});

test("a file over the limit is refused unread", async () => {
  const backend = new Backend(core);
  const file = textProfile(0, "f");
  vi.spyOn(file.blob, "size", "get").mockReturnValue(backend.limits().file_bytes + 1);
  const reads = vi.spyOn(file.blob, "stream");
  expect((await backend.check(file, "")).diagnostics).toMatchObject([{ code: "limit-exceeded" }]);
  expect(reads).not.toHaveBeenCalled();
});

test("a short read is an error, and not the previous file's bytes", async () => {
  const backend = new Backend(core);
  await backend.check(textProfile(0, "f"), "");
  const file = textProfile(1, "g");
  vi.spyOn(file.blob, "stream").mockImplementation(() => new Blob(["g"]).stream());
  const { summary, diagnostics } = await backend.check(file, "");
  expect(summary).toBeNull();
  expect(diagnostics[0]?.message).toContain(`got 1 of ${file.blob.size} bytes`);
  await expect(backend.functions(file, QUERY, RANGE)).rejects.toThrow("got 1 of");
});
