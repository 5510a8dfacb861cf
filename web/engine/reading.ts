// Getting files' bytes quickly. A browser charges for each read and each message, so small files
// share both.
import type { Input } from "./types.ts";

/** A batch is the work between two chances to cancel. */
export const BATCH_FILES = 256;
export const BATCH_BYTES = 8 << 20;
/** A larger file is better streamed straight to where it is needed. */
const SMALL_FILE_BYTES = 256 << 10;

export const sizeOf = (input: Input) => ("blob" in input ? input.blob.size : 0);

/**
 * How many files to offer the worker, after it took `taken` of the last offer. Only the worker
 * looks at sizes, because asking for one can block on the disk.
 */
export const nextBatchSize = (taken: number) => Math.max(1, Math.min(2 * taken, BATCH_FILES));

/** Offers the items until all are taken. `offer` answers how many of the first it took. */
export async function inBatches<T>(
  items: readonly T[],
  offer: (some: T[], left: number) => Promise<number>,
  onProgress?: (progress: { done: number; total: number }) => void,
): Promise<void> {
  const total = items.length;
  for (let done = 0, taken = 0; done < total; ) {
    taken = await offer(items.slice(done, done + nextBatchSize(taken)), total - done);
    done += taken;
    onProgress?.({ done, total });
  }
}

export async function streamInto(buffer: Uint8Array, blob: Blob): Promise<void> {
  const reader = blob.stream().getReader();
  let filled = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    buffer.set(chunk.value, filled);
    filled += chunk.value.length;
  }
  // The buffer is reused, so a short read would leave another file's bytes in it.
  if (filled !== blob.size) throw new Error(`got ${filled} of ${blob.size} bytes`);
}

/** The leading inputs that make one batch, at least one, and the bytes of those read already. */
export async function readBatch<T extends Input>(inputs: T[]): Promise<[T, Uint8Array?][]> {
  const batch: T[] = [];
  let bytes = 0;
  for (const input of inputs) {
    bytes += sizeOf(input);
    if (bytes > BATCH_BYTES && batch.length > 0) break;
    batch.push(input);
  }
  // A file that is gone can have a size of 0, and only a read of its own tells it from an empty one.
  const small = batch
    .flatMap((input) => ("blob" in input ? [input.blob] : []))
    .filter(({ size }) => size > 0 && size <= SMALL_FILE_BYTES);
  const contents = await readTogether(small);
  return batch.map((input) => [input, "blob" in input ? contents.get(input.blob) : undefined]);
}

/** Enough to see into the first block of a gzip stream. */
const START_BYTES = 4096;

/** The first bytes of each input that can be read. */
export function readStarts(inputs: Input[]): Promise<(Uint8Array | undefined)[]> {
  const startOf = async (input: Input) =>
    "blob" in input
      ? new Uint8Array(await input.blob.slice(0, START_BYTES).arrayBuffer())
      : undefined;
  return Promise.all(inputs.map((input) => startOf(input).catch(() => undefined)));
}

async function readTogether(blobs: Blob[]): Promise<Map<Blob, Uint8Array>> {
  const contents = new Map<Blob, Uint8Array>();
  if (blobs.length < 2) return contents;
  const joined = new Blob(blobs);
  const buffer = await joined.arrayBuffer().catch(() => undefined);
  // Each is then read alone, which shows whose fault it was.
  if (buffer?.byteLength !== joined.size) return contents;
  let offset = 0;
  for (const blob of blobs) {
    contents.set(blob, new Uint8Array(buffer, offset, blob.size));
    offset += blob.size;
  }
  return contents;
}
