// Getting files' bytes quickly. A browser charges for each read and each message, so small files
// share both.
import type { Input } from "./types.ts";

/** Posting a file to the worker blocks the page while the browser looks it up on the disk. */
export const BATCH_FILES = 96;
/** A batch is the work between two chances to cancel. */
export const CHECK_BATCH_BYTES = 8 << 20;
/** A job recognises runs of one program, so most of its time goes to reading. */
export const JOB_BATCH_BYTES = 64 << 20;
const FILES_AHEAD = 2;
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

/** Puts a file's bytes into a buffer of its size. It can be used once. */
export type Content = (buffer: Uint8Array) => void | Promise<void>;

/** Chromium can collect a stream that only its own pending read refers to, which then never ends. */
const awaitedReaders = new Set<unknown>();

function nextChunk(reader: ReadableStreamDefaultReader<Uint8Array>) {
  awaitedReaders.add(reader);
  return reader.read().finally(() => awaitedReaders.delete(reader));
}

/** The browser begins to read at once, while the worker does something else. */
export function beginReading(blob: Blob): Content {
  const reader = blob.stream().getReader();
  const first = nextChunk(reader);
  // If the content is used, that reports the failure.
  first.catch(() => {});
  return async (buffer) => {
    let filled = 0;
    for (let chunk = await first; !chunk.done; chunk = await nextChunk(reader)) {
      buffer.set(chunk.value, filled);
      filled += chunk.value.length;
    }
    // The buffer is reused, so a short read would leave another file's bytes in it.
    if (filled !== blob.size) throw new Error(`got ${filled} of ${blob.size} bytes`);
  };
}

function leadingBatch<T extends Input>(inputs: T[], mostBytes: number): T[] {
  let bytes = 0;
  const end = inputs.findIndex((input, index) => {
    bytes += sizeOf(input);
    return bytes > mostBytes && index > 0;
  });
  return end < 0 ? inputs : inputs.slice(0, end);
}

/** The leading inputs that make one batch, at least one, each with its content if that is on its way. */
export async function* readBatch<T extends Input>(
  inputs: T[],
  mostBytes: number,
): AsyncGenerator<[T, Content | undefined]> {
  const batch = leadingBatch(inputs, mostBytes);
  const blobs = batch.map((input) => ("blob" in input ? input.blob : undefined));
  // A file that is gone can have a size of 0, and only a read of its own tells it from an empty one.
  const isSmall = (blob?: Blob): blob is Blob =>
    blob !== undefined && blob.size > 0 && blob.size <= SMALL_FILE_BYTES;
  const together = await readTogether(blobs.filter(isSmall));
  const begin = (blob?: Blob) =>
    blob && blob.size <= mostBytes ? (together.get(blob) ?? beginReading(blob)) : undefined;
  const coming = blobs.slice(0, FILES_AHEAD).map(begin);
  for (const [index, input] of batch.entries()) {
    coming.push(begin(blobs[index + FILES_AHEAD]));
    yield [input, coming.shift()];
  }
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

async function readTogether(blobs: Blob[]): Promise<Map<Blob, Content>> {
  const contents = new Map<Blob, Content>();
  if (blobs.length < 2) return contents;
  const joined = new Blob(blobs);
  const buffer = await joined.arrayBuffer().catch(() => undefined);
  // Each is then read alone, which shows whose fault it was.
  if (buffer?.byteLength !== joined.size) return contents;
  let offset = 0;
  for (const blob of blobs) {
    const bytes = new Uint8Array(buffer, offset, blob.size);
    contents.set(blob, (target) => target.set(bytes));
    offset += blob.size;
  }
  return contents;
}
