// Handing files to the worker. A browser charges for each message, so files share them.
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

/** How many of the leading files of these sizes make one batch: at least one. */
export function batchLength(sizes: number[], mostBytes: number): number {
  let bytes = 0;
  const end = sizes.findIndex((size, index) => {
    bytes += size;
    return bytes > mostBytes && index > 0;
  });
  return end < 0 ? sizes.length : end;
}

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

/** Looks up one batch from where it is told, and no input twice. */
function lookAhead(inputs: readonly Input[]): (from: number) => void {
  let lookedUp = 0;
  return (from) => {
    lookUp(inputs.slice(Math.max(from, lookedUp), from + BATCH_FILES));
    lookedUp = Math.max(lookedUp, from + BATCH_FILES);
  };
}

/** Offers the items until all are taken. `offer` answers how many of the first it took. */
export async function inBatches<T extends Input>(
  items: readonly T[],
  offer: (some: T[]) => Promise<number>,
): Promise<void> {
  const lookUpFrom = lookAhead(items);
  for (let done = 0, taken = 0; done < items.length; done += taken) {
    const end = done + nextBatchSize(taken);
    lookUpFrom(end);
    taken = await offer(items.slice(done, end));
  }
}

/** Few, because the page has not looked them up. */
const FIRST_FILES_SENT = 4;

/**
 * Keeps a `ReadQueue` in the worker supplied until all items are taken. `feed` sends it `more`, and
 * answers how many were taken from it. `left` counts all that are not.
 */
export async function feedQueue<T extends Input>(
  items: readonly T[],
  feed: (more: T[], left: number) => Promise<number>,
  onProgress?: (progress: { done: number; total: number }) => void,
): Promise<void> {
  const total = items.length;
  const lookUpFrom = lookAhead(items);
  for (let done = 0, sent = 0; done < total; ) {
    const most = Math.min(Math.max(FIRST_FILES_SENT, 3 * sent), BATCH_FILES);
    const more = items.slice(sent, Math.min(sent + most, done + 2 * BATCH_FILES));
    sent += more.length;
    lookUpFrom(sent);
    done += await feed(more, total - done);
    onProgress?.({ done, total });
  }
}
