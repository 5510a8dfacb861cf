import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { expect, test } from "vitest";
import {
  paddedGzip,
  tar,
  tarGz,
  zip,
  zstd,
  zstdOfZeros,
  zstdWithFarReference,
} from "../../../e2e/archives.ts";
import { Core } from "../core.ts";
import type { Limits } from "../types.ts";
import { CHUNK_BYTES } from "./chunks.ts";
import { Unpacker } from "./unpacker.ts";

const core = await Core.start(await WebAssembly.compile(readFileSync("build/wasm/core.wasm")));
const A = Buffer.from("a".repeat(3000));
const B = Buffer.from("b");

function inputsOf(bytes: Uint8Array, limits: Partial<Limits> = {}) {
  const unpacker = new Unpacker((start) => core.ask("container", {}, start), {
    ...core.ask("limits", {}),
    ...limits,
  });
  return unpacker.unpack({ name: "x", blob: new Blob([new Uint8Array(bytes)]) });
}

/** Each input as "name: size" or "name: failure". */
async function unpack(bytes: Uint8Array, limits: Partial<Limits> = {}) {
  return (await inputsOf(bytes, limits)).map(
    (input) => `${input.name}: ${"blob" in input ? input.blob.size : input.failure.kind}`,
  );
}

const digest = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

async function expectFiles(archive: Uint8Array, files: Record<string, Uint8Array>) {
  const found = (await inputsOf(archive)).map(async (input) => [
    input.name,
    "blob" in input ? digest(new Uint8Array(await input.blob.arrayBuffer())) : input.failure,
  ]);
  expect(await Promise.all(found)).toEqual(
    Object.entries(files).map(([name, bytes]) => [name, digest(bytes)]),
  );
}

async function expectFailure(archive: Uint8Array, kind: string, detail: string) {
  expect((await inputsOf(archive)).at(-1)).toMatchObject({
    name: "x",
    failure: { kind: `archive-${kind}`, detail: expect.stringContaining(detail) },
  });
}

const fixture = (name: string) => gunzipSync(readFileSync(`e2e/fixtures/archives/${name}.tar.gz`));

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

test("two levels of archives are opened, and a third is left whole or named", async () => {
  expect(await unpack(await zip({ in: await tarZst({ a: A }) }))).toEqual(["x/in/a: 3000"]);
  expect(await unpack(await zip({ in: await tarGz({ deep: await zip({ a: A }), b: B }) }))).toEqual(
    [expect.stringMatching(/^x\/in\/deep: \d+$/), "x/in/b: 1"],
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

test.each([zip, tar])("%o gives names that stay inside the archive", async (pack) => {
  const archive = await pack({ "../up/a": A, "/top/b": B, "c/../../d": B, "..\\e\\f": B });
  await expectFiles(archive, { "x/up/a": A, "x/top/b": B, "x/c/d": B, "x/e/f": B });
});

test("a symbolic link is no file", async () => {
  const link = { header: { name: "latest", size: 0, type: "symlink" as const, linkname: "a" } };
  const file = { header: { name: "a", size: A.length }, body: A };
  await expectFiles(await packTar([link, file]), { "x/a": A });
  const zipped = await zip({ latest: Buffer.from("a"), a: A }, { latest: { unixMode: 0o120777 } });
  await expectFiles(zipped, { "x/a": A });
});

test("a link to a profile needs its file", async () => {
  const far = `${"d".repeat(120)}/b.profraw`;
  const link = { header: { name: "a.profraw", size: 0, type: "symlink" as const, linkname: far } };
  const file = { header: { name: far, size: A.length }, body: A };
  await expectFiles(await packTar([link, file]), { [`x/${far}`]: A });
  const chained = { header: { ...link.header, name: "latest.profraw", linkname: "a.profraw" } };
  await expectFiles(await packTar([chained, link, file]), { [`x/${far}`]: A });
  await expectFailure(
    await packTar([chained, link]),
    "unsupported",
    "a link to a profile outside it",
  );
  const zipped = await zip(
    { "a.profraw": Buffer.from(far) },
    { "a.profraw": { unixMode: 0o120777 } },
  );
  await expectFailure(zipped, "unsupported", "a link to a profile outside it");
});

test("a profile may come twice only with the same bytes", async () => {
  const twice = async (later: Buffer) =>
    Buffer.concat([await tar({ "a.profraw": A }), await tar({ "a.profraw": later })]);
  await expectFiles(await twice(A), { "x/a.profraw": A });
  await expectFailure(await twice(B), "unsupported", "two different profiles");
});

test.each([0, 100, 512, 2048, Infinity])("gzip may be padded, and split at %d", async (split) => {
  await expectFiles(paddedGzip(await tar({ a: A, b: B }), split), { "x/a": A, "x/b": B });
});

test("a gzip member may end anywhere in a chunk, and inflate to many", async () => {
  const large = Buffer.alloc(3 * CHUNK_BYTES, "large");
  const archive = await tar({ a: A, large });
  const [first, second] = [gzipSync(archive.subarray(0, 1000)), gzipSync(archive.subarray(1000))];
  for (const shift of [-1, 0, 1]) {
    const gap = Buffer.alloc(CHUNK_BYTES - first.length - second.length + shift);
    const next = await tarGz({ b: B });
    await expectFiles(Buffer.concat([first, gap, second, next]), {
      "x/a": A,
      "x/large": large,
      "x/b": B,
    });
  }
});

test("gzip is held to its trailer", async () => {
  const archive = await tarGz({ a: A });
  await expectFailure(archive.subarray(0, -1), "damaged", "cut short");
  await expectFailure(Buffer.concat([archive, A]), "damaged", "incorrect header check");
  const altered = Buffer.concat([archive, archive]);
  altered.writeUInt32LE(1, altered.length - 8);
  await expectFailure(altered, "damaged", "incorrect data check");
});

test("a tar archive is held to its checksums and its end", async () => {
  const archive = await tar({ b: B, a: A });
  for (const size of [513, 1024, 1100]) {
    await expectFailure(archive.subarray(0, size), "damaged", "cut short");
  }
  await expectFailure(archive.fill("c", 1024, 1025), "damaged", "checksum");
});

/** What the fixtures hold: a line at every 8 KiB, and a hole at the end. */
const SPARSE = Buffer.alloc(600_000);
for (let line = 1; line <= 60; line++) SPARSE.write(`line ${line}\n`, line * 8192);
const LONG_NAME = `${"d".repeat(90)}/${"é".repeat(60)}`;

test.each(["gnu", "pax-0.0", "pax-0.1", "pax-1.0", "bsdtar"])(
  "sparse files, long names and links are read as %s has them",
  async (name) => {
    await expectFiles(fixture(name), {
      "x/sparse": SPARSE,
      "x/hole": Buffer.alloc(20_000),
      [`x/${LONG_NAME}`]: B,
      "x/last": B,
    });
    expect(await unpack(fixture(name), { archive_bytes: SPARSE.length - 1 })).toEqual([
      "x: archive-too-large",
    ]);
  },
);

test("a name may be split over a header's prefix", async () => {
  const name = `${"d".repeat(120)}/a`;
  await expectFiles(await tar({ [name]: A }), { [`x/${name}`]: A });
});

const withPax = (pax: Record<string, string>) =>
  packTar([{ header: { name: "a", size: A.length, pax }, body: A }]);

test.each(["0,2999", "0,3001", "7001,3000", "9,1500,0,1500", "0,3000,5000"])(
  "the sparse map %s is damage",
  async (map) => {
    const archive = await withPax({ "GNU.sparse.size": "10000", "GNU.sparse.map": map });
    await expectFailure(archive, "damaged", "the map of a sparse file");
  },
);

test.each([100, 200])("a zstd reference reaches back %d MiB", async (mebibytes) => {
  const start = Buffer.from(Array.from({ length: 200 }, (_, index) => index + 1));
  const zeros = mebibytes << 20;
  await expectFiles(zstdWithFarReference(start, zeros), {
    x: Buffer.concat([start, Buffer.alloc(zeros), start.subarray(0, 131)]),
  });
});

test("a zstd window may have 1 GiB", async () => {
  await expectFiles(zstd(A, 30), { x: A });
  await expectFailure(zstd(A, 31), "unsupported", "window above 1 GiB");
});

test("what cannot be unpacked is refused by name", async () => {
  await expectFailure(await zip({ a: A }, { a: { password: "p" } }), "unsupported", "encryption");
  const bzip2 = await zip({ a: A });
  bzip2.writeUInt16LE(12, bzip2.lastIndexOf("PK\x01\x02") + 10);
  await expectFailure(bzip2, "unsupported", "bzip2");
  const volume = await zip({ a: A });
  volume.writeUInt16LE(1, volume.lastIndexOf("PK\x05\x06") + 4);
  await expectFailure(volume, "unsupported", "several volumes");
  await expectFailure(fixture("second-volume"), "unsupported", "several volumes");
  await expectFailure(await withPax({ "GNU.sparse.major": "2" }), "unsupported", "version 2");
  await expectFailure(Buffer.from("28b52ffd01500709000061", "hex"), "unsupported", "dictionary");
});

test("a found archive that cannot be unpacked is a fault only if it has profiles", async () => {
  const locked = (name: string) => zip({ [name]: A }, { [name]: { password: "p" } });
  expect(await unpack(await tar({ a: await locked("key"), b: await locked("b.profraw") }))).toEqual(
    [expect.stringMatching(/^x\/a: \d+$/), "x/b: archive-unsupported"],
  );
});

test("of two entries with one name, the later is the file", async () => {
  await expectFiles(Buffer.concat([await tar({ a: A }), await tar({ a: B })]), { "x/a": B });
});

test("text after a tar archive's end is ignored", async () => {
  await expectFiles(Buffer.concat([await tar({ a: A }), A]), { "x/a": A });
});

test("a tar header needs no magic number", async () => {
  const archive = await tar({ a: A });
  archive.fill(0, 257, 512).fill(" ", 148, 156);
  const sum = archive.subarray(0, 512).reduce((total, byte) => total + byte, 0);
  archive.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  await expectFiles(archive, { "x/a": A });
  await expectFiles(gzipSync(archive), { "x/a": A });
});

test("what a .tar.zst holds counts once toward the limit", async () => {
  expect(await unpack(await tarZst({ a: A }), { archive_bytes: A.length })).toEqual(["x/a: 3000"]);
});
