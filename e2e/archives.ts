// Archives for tests, as the usual tools lay them out.
import { gzipSync } from "node:zlib";
import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipWriter,
  type ZipWriterAddDataOptions,
} from "@zip.js/zip.js";
import { packTar } from "modern-tar";

type Files = Record<string, Uint8Array>;

export async function zip(
  files: Files,
  options: Record<string, ZipWriterAddDataOptions> = {},
): Promise<Buffer> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, bytes] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(bytes)), options[name]);
  return Buffer.from(await writer.close());
}

export async function tar(files: Files): Promise<Buffer> {
  return Buffer.from(
    await packTar(
      Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })),
    ),
  );
}

export const tarGz = async (files: Files) => gzipSync(await tar(files));

/** Two members, and the zeros that fill the last block of a piped archive. */
export const paddedGzip = (bytes: Uint8Array, split: number) =>
  Buffer.concat([
    gzipSync(bytes.subarray(0, split)),
    gzipSync(bytes.subarray(split)),
    Buffer.alloc(700),
  ]);

const zstdStart = (windowLog: number) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, (windowLog - 10) << 3]);
const ZSTD_BLOCK_BYTES = 128 << 10;

function zstdBlock(type: 0 | 1 | 2, size: number, isLast: boolean, content: Uint8Array): Buffer {
  const header = Buffer.alloc(3);
  header.writeUIntLE((size << 3) | (type << 1) | Number(isLast), 0, 3);
  return Buffer.concat([header, content]);
}

/** In one stored block. */
export const zstd = (bytes: Uint8Array, windowLog = 20) =>
  Buffer.concat([zstdStart(windowLog), zstdBlock(0, bytes.length, true, bytes)]);

/** Blocks that each repeat one byte. */
export function zstdOfZeros(size: number): Buffer {
  const blocks = size / ZSTD_BLOCK_BYTES;
  return Buffer.concat([
    zstdStart(20),
    ...Array.from({ length: blocks }, (_, i) =>
      zstdBlock(1, ZSTD_BLOCK_BYTES, i === blocks - 1, Buffer.alloc(1)),
    ),
  ]);
}

/** `start`, then `zeros` zeros, then the first 131 bytes again as one reference. No checksum. */
export function zstdWithFarReference(start: Uint8Array, zeros: number): Buffer {
  const offset = start.length + zeros + 3;
  const offsetCode = Math.floor(Math.log2(offset));
  // No literals, and one sequence whose three codes are given outright. Length code 43 has 7 bits.
  const sequence = Buffer.from([0, 1, 0x54, 0, offsetCode, 43, 0, 0, 0, 0, 0]);
  sequence.writeUIntLE(offset * 2 ** 7, 6, 5);
  return Buffer.concat([
    zstdStart(offsetCode + 1),
    zstdBlock(0, start.length, false, start),
    ...Array(zeros / ZSTD_BLOCK_BYTES).fill(zstdBlock(1, ZSTD_BLOCK_BYTES, false, Buffer.alloc(1))),
    zstdBlock(2, sequence.length, true, sequence),
  ]);
}
