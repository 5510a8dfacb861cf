import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import createCore from "#core";
import { Backend } from "./backend.ts";
import { CHECK_BATCH_BYTES } from "./batches.ts";
import type { Handle } from "./open-files.ts";
import type { Query } from "./types.ts";

const core = await createCore({ wasmBinary: readFileSync("build/wasm/core.wasm") });
const QUERY: Query = { search: "", sort: "file", descending: false };
const RANGE = { first: 0, count: 10 };
const LARGE = 2n ** 63n + 1n;

afterEach(() => vi.restoreAllMocks());

function textProfile(id: number, functionName: string) {
  const blob = new Blob([`${functionName}\n${LARGE}\n2\n${LARGE}\n1\n`]);
  return { id, name: `${functionName}.proftext`, blob };
}

test("counts and hashes keep all 64 bits", async () => {
  const backend = new Backend(core);
  const file = textProfile(0, "f");
  expect((await backend.checkSome([file], ""))[0]?.summary?.max_count).toBe(LARGE);
  const { rows } = await backend.functions(file, QUERY, RANGE);
  expect(rows).toMatchObject([{ hash: LARGE, first: LARGE, total: LARGE + 1n }]);
  expect(await backend.counters(file, 0, RANGE)).toEqual([LARGE, 1n]);
});

test("the viewed profile is read once, however many files are checked meanwhile", async () => {
  const backend = new Backend(core);
  const viewed = textProfile(0, "viewed");
  const reads = vi.spyOn(Blob.prototype, "stream");
  await backend.checkSome([viewed], "");
  for (const id of [1, 2, 3]) {
    const { rows } = await backend.functions(viewed, QUERY, RANGE);
    expect(rows).toMatchObject([{ name: "viewed" }]);
    await backend.checkSome([textProfile(id, "other")], "");
  }
  expect(reads).toHaveBeenCalledTimes(1 + 3);
});

test("a file that the worker has never seen is opened from its handle", async () => {
  const { rows } = await new Backend(core).functions(textProfile(7, "f"), QUERY, RANGE);
  expect(rows).toMatchObject([{ name: "f" }]);
});

test("a file over the limit is refused unread", async () => {
  const backend = new Backend(core);
  const file = textProfile(0, "f");
  vi.spyOn(file.blob, "size", "get").mockReturnValue(backend.limits().file_bytes + 1);
  const reads = vi.spyOn(Blob.prototype, "stream");
  expect(await backend.checkSome([file], "")).toMatchObject([
    { diagnostics: [{ code: "limit-exceeded" }] },
  ]);
  expect(reads).not.toHaveBeenCalled();
});

test("a short read is an error, and not the previous file's bytes", async () => {
  const backend = new Backend(core);
  await backend.checkSome([textProfile(0, "f")], "");
  const file = textProfile(1, "g");
  const short = new Blob(["g"]);
  const { stream } = Blob.prototype;
  vi.spyOn(Blob.prototype, "stream").mockImplementation(() => stream.call(short));
  const [report] = await backend.checkSome([file], "");
  expect(report?.summary).toBeNull();
  expect(report?.diagnostics[0]?.facts.detail).toBe(`got 1 of ${file.blob.size} bytes`);
  await expect(backend.functions(file, QUERY, RANGE)).rejects.toThrow("probably changed");
});

test("files are read together, and each gets its own bytes", async () => {
  const files = ["a", "longer", "z"].map((name, id) => textProfile(id, name));
  const reads = files.map(({ blob }) => vi.spyOn(blob, "stream"));
  const backend = new Backend(core);
  expect(await backend.checkSome(files, "")).toMatchObject(
    files.map(({ name, blob }) => ({ name, size: blob.size, status: "ok" })),
  );
  const { rows } = await backend.functions(files[2] as Handle, QUERY, RANGE);
  expect(rows).toMatchObject([{ name: "z" }]);
  for (const read of reads) expect(read).not.toHaveBeenCalled();
});

test("a batch ends before the file that would make it long, but is never empty", async () => {
  const large = { id: 9, name: "large", blob: new Blob([new Uint8Array(CHECK_BATCH_BYTES + 1)]) };
  const [a, b] = [textProfile(0, "a"), textProfile(1, "b")];
  const backend = new Backend(core);
  expect(await backend.checkSome([a, b, large], "")).toHaveLength(2);
  expect(await backend.checkSome([large, a], "")).toMatchObject([{ name: "large" }]);
});

test("a file that changed its size fails alone, and its neighbours get their own bytes", async () => {
  for (const change of [-9, -8, -1, 1, 8, 9]) {
    const [first, changed, last] = [textProfile(0, "a"), textProfile(1, "b"), textProfile(2, "c")];
    vi.spyOn(changed.blob, "size", "get").mockReturnValue(changed.blob.size + change);
    const backend = new Backend(core);
    expect(await backend.checkSome([first, first, changed, last], "")).toMatchObject([
      { status: "ok" },
      { status: "ok" },
      { diagnostics: [{ code: "unreadable" }] },
      { status: "ok" },
    ]);
    expect((await backend.functions(last, QUERY, RANGE)).rows).toMatchObject([{ name: "c" }]);
  }
});

test("an input that the browser withheld is reported with its reason", async () => {
  const withheld = { id: 1, name: "a", failure: { kind: "unreadable" as const, detail: "denied" } };
  const reports = await new Backend(core).checkSome([withheld, textProfile(0, "f")], "");
  expect(reports).toMatchObject([
    { diagnostics: [{ message: "the file cannot be read: denied" }] },
    { status: "ok" },
  ]);
});

test("a site's values come by falling count", async () => {
  const site = "3\n1:5\n2:70\n4:25\n";
  const file = { id: 0, name: "f", blob: new Blob([`:ir\nf\n1\n1\n100\n1\n1\n1\n${site}`]) };
  const [sizes] = await new Backend(core).valueSites(file, 0, RANGE);
  expect(sizes?.values.map(({ value, count }) => [value, count])).toEqual([
    [2n, 70n],
    [4n, 25n],
    [1n, 5n],
  ]);
});

test("a check that is stopped while it reads decodes nothing, and the next one works", async () => {
  const backend = new Backend(core);
  const files = ["a", "b"].map((name, id) => textProfile(id, name));
  const open = vi.spyOn(core.Session.prototype, "open");
  const stopped = backend.checkSome(files, "");
  backend.stopCheck();
  await stopped;
  expect(open).not.toHaveBeenCalled();
  expect(await backend.checkSome(files, "")).toMatchObject([{ status: "ok" }, { status: "ok" }]);
  expect(open).toHaveBeenCalledTimes(2);
});
