import { chunksOf } from "./chunks.ts";
import type { ArchiveEntry } from "./entry.ts";
import { tarEntries } from "./tar.ts";

/** `container` is the core's word for what the blob is. Each library loads when first needed. */
export async function* entriesOf(container: string, blob: Blob): AsyncGenerator<ArchiveEntry> {
  if (container === "zip") {
    const { zipEntries } = await import("./zip.ts");
    yield* zipEntries(blob);
  } else if (container === "zstd") {
    const { decodeZstd } = await import("./zstd.ts");
    yield { size: 0, read: (receive) => decodeZstd(chunksOf(blob), receive) };
  } else if (container === "tar.gz") {
    const { gunzip } = await import("./gzip.ts");
    yield* tarEntries(gunzip(chunksOf(blob)));
  } else {
    yield* tarEntries(chunksOf(blob));
  }
}
