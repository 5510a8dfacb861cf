import { randomBytes } from "node:crypto";
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { JoinedFiles } from "./streams.ts";

async function bytesOf(files: JoinedFiles, blob: Blob) {
  const buffer = Buffer.alloc(blob.size);
  await files.read(blob, buffer);
  return buffer;
}

test("files shorter and longer than a chunk come whole through one stream", async () => {
  const contents = [1, 2 ** 20 - 12, 3, 2 ** 20, 3 * 2 ** 20 + 1, 8].map((size) =>
    randomBytes(size),
  );
  const blobs = contents.map((content) => new Blob([content]));
  const reads = blobs.map((blob) => vi.spyOn(blob, "stream"));
  const files = new JoinedFiles(blobs);
  for (const [index, blob] of blobs.entries())
    expect((await bytesOf(files, blob)).compare(contents[index] as Buffer)).toBe(0);
  for (const read of reads) expect(read).not.toHaveBeenCalled();
});

test("a file that is passed over does not stand in for the next of its size", async () => {
  const blobs = ["a", "b", "c"].map((text) => new Blob([text]));
  const files = new JoinedFiles(blobs);
  expect(String(await bytesOf(files, blobs[0] as Blob))).toBe("a");
  expect(String(await bytesOf(files, blobs[2] as Blob))).toBe("c");
});

test("only the file that cannot be read fails", async () => {
  const folder = mkdtempSync(join(tmpdir(), "proflens-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "changed"), "before");
  const [first, changed, last] = [
    new Blob(["a"]),
    await openAsBlob(join(folder, "changed")),
    new Blob(["c"]),
  ];
  writeFileSync(join(folder, "changed"), "and after");
  const files = new JoinedFiles([first, changed, last]);
  expect(String(await bytesOf(files, first))).toBe("a");
  await expect(bytesOf(files, changed)).rejects.toThrow("could not be read");
  expect(String(await bytesOf(files, last))).toBe("c");
});
