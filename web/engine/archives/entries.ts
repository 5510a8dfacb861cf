import { ChunkReader, type Chunks, chunksOf } from "./chunks.ts";
import type { ArchiveEntry } from "./entry.ts";
import { tarEntries } from "./tar.ts";
import { BLOCK_BYTES } from "./tar-header.ts";

/** Gives the core's word for what begins with these bytes. */
export type ContainerOf = (start: Uint8Array) => string;

/** Each library loads when first needed. */
export async function* entriesOf(
  container: string,
  blob: Blob,
  containerOf: ContainerOf,
): AsyncGenerator<ArchiveEntry> {
  if (container === "zip") {
    const { zipEntries } = await import("./zip.ts");
    yield* zipEntries(blob);
  } else if (container === "zstd") {
    const { decodeZstd } = await import("./zstd.ts");
    const start = await new ChunkReader(decodeZstd(chunksOf(blob))).takeUpTo(BLOCK_BYTES);
    const content = decodeZstd(chunksOf(blob));
    yield* containerOf(start) === "tar" ? tarEntries(content) : [wholeOf(content)];
  } else if (container === "tar.gz") {
    const { gunzip } = await import("./gzip.ts");
    yield* tarEntries(gunzip(chunksOf(blob)));
  } else {
    yield* tarEntries(chunksOf(blob));
  }
}

const wholeOf = (chunks: Chunks): ArchiveEntry => ({
  size: 0,
  async read(receive) {
    for await (const chunk of chunks) receive(chunk);
  },
});
