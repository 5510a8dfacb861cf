// Getting files' bytes quickly. A browser charges for each read and each message, so files
// share both.
import { JoinedFiles } from "./streams.ts";
import type { Input } from "./types.ts";

/** Posting a file to the worker blocks the page while the browser looks it up on the disk. */
export const BATCH_FILES = 96;
/** A batch is the work between two chances to cancel. */
export const CHECK_BATCH_BYTES = 8 << 20;
/** A job recognises runs of one program, so most of its time goes to reading. */
export const JOB_BATCH_BYTES = 64 << 20;

/** Asking can block on the disk, so the worker, not the page, cuts batches by size. */
export const sizeOf = (input: Input) => ("blob" in input ? input.blob.size : 0);

/** How many files to offer the worker, after it took `taken` of the last offer. */
export const nextBatchSize = (taken: number) => Math.max(1, Math.min(2 * taken, BATCH_FILES));

const LOOKUP_TASK_MS = 10;

/** A file remembers its size, so asking for it while the worker is busy makes posting it quick. */
async function lookUp(inputs: readonly Input[]): Promise<void> {
  let pauseAt = 0;
  for (const input of inputs) {
    if (performance.now() >= pauseAt) {
      await new Promise((done) => setTimeout(done));
      pauseAt = performance.now() + LOOKUP_TASK_MS;
    }
    sizeOf(input);
  }
}

/** Offers the items until all are taken. `offer` answers how many of the first it took. */
export async function inBatches<T extends Input>(
  items: readonly T[],
  offer: (some: T[], left: number) => Promise<number>,
  onProgress?: (progress: { done: number; total: number }) => void,
): Promise<void> {
  const total = items.length;
  for (let done = 0, taken = 0, lookedUp = 0; done < total; ) {
    const end = done + nextBatchSize(taken);
    const ahead = items.slice(Math.max(end, lookedUp), end + BATCH_FILES);
    lookedUp = Math.max(lookedUp, end + BATCH_FILES);
    lookUp(ahead);
    taken = await offer(items.slice(done, end), total - done);
    done += taken;
    onProgress?.({ done, total });
  }
}

/** Puts a file's bytes into a buffer of its size. */
export type ReadFile = (blob: Blob, buffer: Uint8Array) => Promise<void>;

function leadingBatch<T extends Input>(inputs: T[], mostBytes: number): T[] {
  let bytes = 0;
  const end = inputs.findIndex((input, index) => {
    bytes += sizeOf(input);
    return bytes > mostBytes && index > 0;
  });
  return end < 0 ? inputs : inputs.slice(0, end);
}

/** The leading inputs that make one batch, at least one, each with the way to read it. */
export function* readBatch<T extends Input>(
  inputs: T[],
  mostBytes: number,
): Generator<[T, ReadFile]> {
  const batch = leadingBatch(inputs, mostBytes);
  // A file that is gone can have a size of 0, and only a read of its own tells it from an empty one.
  const blobs = batch.flatMap((input) =>
    "blob" in input && input.blob.size > 0 ? [input.blob] : [],
  );
  const joined = new JoinedFiles(blobs.length > 1 ? blobs : []);
  try {
    for (const input of batch) yield [input, (blob, buffer) => joined.read(blob, buffer)];
  } finally {
    joined.end();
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
