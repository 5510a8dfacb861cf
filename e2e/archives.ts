// Archives for tests, as the usual tools lay them out.
import { gzipSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { packTar } from "modern-tar";

type Files = Record<string, Uint8Array>;

export async function zip(files: Files): Promise<Buffer> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, bytes] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(bytes)));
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

const ZSTD_START = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x50]);
const ZSTD_BLOCK_BYTES = 128 << 10;

function zstdBlock(type: 0 | 1, size: number, isLast: boolean, content: Uint8Array): Buffer {
  const header = Buffer.alloc(3);
  header.writeUIntLE((size << 3) | (type << 1) | Number(isLast), 0, 3);
  return Buffer.concat([header, content]);
}

/** In one stored block. */
export const zstd = (bytes: Uint8Array) =>
  Buffer.concat([ZSTD_START, zstdBlock(0, bytes.length, true, bytes)]);

/** Blocks that each repeat one byte. */
export function zstdOfZeros(size: number): Buffer {
  const blocks = size / ZSTD_BLOCK_BYTES;
  return Buffer.concat([
    ZSTD_START,
    ...Array.from({ length: blocks }, (_, i) =>
      zstdBlock(1, ZSTD_BLOCK_BYTES, i === blocks - 1, Buffer.alloc(1)),
    ),
  ]);
}
