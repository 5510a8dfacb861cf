import { randomBytes } from "node:crypto";
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { JOB_BATCH_BYTES } from "./batches.ts";
import { HOSTS, PIECES_AT_ONCE, ReadAhead, SMALLEST_PIECE_BYTES } from "./read-ahead.ts";

/** For each blob, a function that reads it. */
function expectAll(blobs: Blob[], ahead = new ReadAhead(HOSTS.chromium)) {
  return blobs.map((blob) => {
    const read = ahead.expect(blob);
    return async () => {
      const buffer = Buffer.alloc(blob.size);
      await read(buffer);
      return buffer;
    };
  });
}

afterEach(() => vi.restoreAllMocks());

const numbered = (length: number) => Array.from({ length }, (_, index) => new Blob([`${index}`]));

test("files of any number of pieces come whole through shared streams", async () => {
  const piece = SMALLEST_PIECE_BYTES;
  const sizes = [1, 2 * piece - 1, 3, 2 * piece, 3 * piece + 2, 8, 5 * piece + 1, 4 * piece + 1];
  // So that the pieces of one file are dealt to two sets of lanes.
  const before = Array.from({ length: PIECES_AT_ONCE - 4 }, () => 5);
  const contents = [...before, ...sizes].map((size) => randomBytes(size));
  const blobs = contents.map((content) => new Blob([content]));
  const readsAlone = blobs.map((blob) => vi.spyOn(blob, "stream"));
  for (const [index, read] of expectAll(blobs).entries())
    expect((await read()).compare(contents[index] as Buffer)).toBe(0);
  for (const readAlone of readsAlone) expect(readAlone).not.toHaveBeenCalled();
});

test.each([
  ["chromium", 4],
  ["other", 1],
] as const)("on the host %s, a large file takes %i streams", async (host, streams) => {
  const blob = new Blob([new Uint8Array(5 * SMALLEST_PIECE_BYTES)]);
  const stream = vi.spyOn(Blob.prototype, "stream");
  await expectAll([blob], new ReadAhead(HOSTS[host]))[0]?.();
  expect(stream).toHaveBeenCalledTimes(streams);
});

test("other hosts are given one batch at a time", async () => {
  const blob = new Blob([new Uint8Array(JOB_BATCH_BYTES / 2)]);
  const stream = vi.spyOn(Blob.prototype, "stream");
  const streamsSoFar = [];
  for (const read of expectAll([blob, blob, blob], new ReadAhead(HOSTS.other))) {
    await read();
    streamsSoFar.push(stream.mock.calls.length);
  }
  expect(streamsSoFar).toEqual([2, 2, 3]);
});

test("a file of size 0 is read alone, which shows if it is gone", async () => {
  const gone = new Blob();
  vi.spyOn(gone, "stream").mockReturnValue(new ReadableStream({ start: (to) => to.error("gone") }));
  await expect(expectAll([gone, ...numbered(2)])[0]?.()).rejects.toBe("gone");
});

test("files that are passed over stand in for no other, and later ones share streams again", async () => {
  const blobs = numbered(4 * PIECES_AT_ONCE);
  const lastAlone = vi.spyOn(blobs.at(-1) as Blob, "stream");
  for (const [index, read] of expectAll(blobs).entries()) {
    const isPassedOver = index === 1 || (index > 20 && index < 2.5 * PIECES_AT_ONCE);
    if (!isPassedOver) expect(String(await read())).toBe(`${index}`);
  }
  expect(lastAlone).not.toHaveBeenCalled();
});

test("a file that is expected twice is read twice", async () => {
  const [a, b] = numbered(2) as [Blob, Blob];
  const texts = [];
  for (const read of expectAll([a, b, a, a, b])) texts.push(String(await read()));
  expect(texts).toEqual(["0", "1", "0", "0", "1"]);
});

test.each([6, 3 * SMALLEST_PIECE_BYTES])("only a changed file of %i bytes fails", async (size) => {
  const folder = mkdtempSync(join(tmpdir(), "proflens-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "changed");
  writeFileSync(path, Buffer.alloc(size));
  const blobs = numbered(12).with(5, await openAsBlob(path));
  writeFileSync(path, "and after");
  for (const [index, read] of expectAll(blobs).entries()) {
    if (index === 5) await expect(read()).rejects.toThrow("could not be read");
    else expect(String(await read())).toBe(`${index}`);
  }
});

test("at the end, every stream that has more to give is cancelled", async () => {
  const cancel = vi.spyOn(ReadableStreamBYOBReader.prototype, "cancel");
  const stream = vi.spyOn(Blob.prototype, "stream");
  const ahead = new ReadAhead();
  await expectAll(numbered(20), ahead)[0]?.();
  ahead.end();
  expect(stream.mock.calls.length).toBeGreaterThan(1);
  expect(new Set(cancel.mock.contexts).size).toBe(stream.mock.calls.length);
});
