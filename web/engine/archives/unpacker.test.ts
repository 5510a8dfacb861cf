import { readFileSync } from "node:fs";
import { packTar } from "modern-tar";
import { expect, test } from "vitest";
import createCore from "#core";
import { tar, tarGz, zip, zstd, zstdOfZeros } from "../../../e2e/archives.ts";
import type { Limits } from "../types.ts";
import { Unpacker } from "./unpacker.ts";

const core = await createCore({ wasmBinary: readFileSync("build/wasm/core.wasm") });
const A = Buffer.from("a".repeat(3000));
const B = Buffer.from("b");

/** Each input as "name: size" or "name: failure". */
async function unpack(bytes: Uint8Array, limits: Partial<Limits> = {}) {
  const unpacker = new Unpacker((start) => core.containerOf(start), {
    ...JSON.parse(core.limits()),
    ...limits,
  });
  const inputs = await unpacker.unpack({ name: "x", blob: new Blob([new Uint8Array(bytes)]) });
  return inputs.map(
    (input) => `${input.name}: ${"blob" in input ? input.blob.size : input.failure.kind}`,
  );
}

const tarZst = async (files: Record<string, Uint8Array>) => zstd(await tar(files));

test.each([zip, tar, tarGz, tarZst])(
  "%o gives its files, without those that macOS adds",
  async (pack) => {
    const archive = await pack({
      "./runs/a": A,
      "__MACOSX/runs/._a": B,
      "._b": B,
      b: B,
      empty: Buffer.alloc(0),
    });
    expect(await unpack(archive)).toEqual(["x/runs/a: 3000", "x/b: 1", "x/empty: 0"]);
  },
);

test("a zstd stream is one file", async () => {
  expect(await unpack(zstd(A))).toEqual(["x: 3000"]);
});

test("two levels of archives are opened, and a third is named", async () => {
  expect(await unpack(await zip({ in: await tarZst({ a: A }) }))).toEqual(["x/in/a: 3000"]);
  expect(await unpack(await zip({ in: await tarGz({ deep: await zip({ a: A }), b: B }) }))).toEqual(
    ["x/in/deep: archive-too-deep", "x/in/b: 1"],
  );
  expect(await unpack(zstd(zstd(zstd(A))))).toEqual(["x: archive-too-deep"]);
});

test("a cut archive keeps its whole files, and is never taken for a whole one", async () => {
  expect(await unpack((await tar({ b: B, a: A })).subarray(0, 2000))).toEqual([
    "x/b: 1",
    "x: archive-damaged",
  ]);
  for (const archive of [
    await zip({ a: A }),
    await tarGz({ a: readFileSync("README.md") }),
    zstd(A),
  ]) {
    expect((await unpack(archive.subarray(0, archive.length - 30))).at(-1)).toBe(
      "x: archive-damaged",
    );
  }
});

test("a zip entry that does not match its checksum is not handed on", async () => {
  const archive = await zip({ a: readFileSync("README.md") });
  archive.writeUInt32LE(1, archive.lastIndexOf("PK\x01\x02") + 16);
  expect(await unpack(archive)).toEqual(["x: archive-damaged"]);
});

test("a zstd frame is held to its checksum, and a skippable one is skipped", async () => {
  // The content, "a", is at offset 9, and the low half of its XXH64 follows.
  const frame = Buffer.from("28b52ffd2401090000615b6e8ca9", "hex");
  const skippable = Buffer.from("502a4d180100000000", "hex");
  expect(await unpack(Buffer.concat([skippable, frame, frame]))).toEqual(["x: 2"]);
  expect(await unpack(frame.fill("b", 9, 10))).toEqual(["x: archive-damaged"]);
});

test("a hard link is no second file, and an archive without files is a fault", async () => {
  const link = { header: { name: "again", size: 0, type: "link" as const, linkname: "a" } };
  expect(
    await unpack(await packTar([{ header: { name: "a", size: A.length }, body: A }, link])),
  ).toEqual(["x/a: 3000"]);
  expect(await unpack(await zip({ "._a": B }))).toEqual(["x: unreadable"]);
});

test("each limit holds from both sides", async () => {
  const three = await tar({ a: A, b: B, c: B });
  expect(await unpack(three, { files: 3, archive_bytes: 3002 })).toHaveLength(3);
  expect(await unpack(three, { files: 2 })).toEqual(["x: too-many-files"]);
  expect((await unpack(three, { archive_bytes: 3001 })).at(-1)).toBe("x: archive-too-large");
  expect(await unpack(zstdOfZeros(2 ** 34), { archive_bytes: 2 ** 20 })).toEqual([
    "x: archive-too-large",
  ]);
});
