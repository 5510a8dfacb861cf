// Getting files' bytes quickly. A browser charges for each read and each message, so files
// share both.
import { ReadAhead, type ReadFile } from "./streams.ts";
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
  offer: (some: T[]) => Promise<number>,
): Promise<void> {
  for (let done = 0, taken = 0; done < items.length; done += taken) {
    const end = done + nextBatchSize(taken);
    lookUp(items.slice(end, end + BATCH_FILES));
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
  for (let done = 0, sent = 0, lookedUp = 0; done < total; ) {
    const most = Math.min(Math.max(FIRST_FILES_SENT, 3 * sent), BATCH_FILES);
    const more = items.slice(sent, Math.min(sent + most, done + 2 * BATCH_FILES));
    sent += more.length;
    lookUp(items.slice(Math.max(sent, lookedUp), sent + BATCH_FILES));
    lookedUp = sent + BATCH_FILES;
    done += await feed(more, total - done);
    onProgress?.({ done, total });
  }
}

/** How many of the leading inputs make one batch: at least one. */
function batchLength(inputs: Input[], mostBytes: number): number {
  let bytes = 0;
  const end = inputs.findIndex((input, index) => {
    bytes += sizeOf(input);
    return bytes > mostBytes && index > 0;
  });
  return end < 0 ? inputs.length : end;
}

type Queued<T> = [input: T, read?: ReadFile];

/** Inputs that wait in the worker, and are read ahead between calls too. */
export class ReadQueue<T extends Input> {
  readonly #ahead = new ReadAhead();
  readonly #waiting: Queued<T>[] = [];

  /** Gives the next batch. Those that join only now wait, to be read meanwhile, unless none else do. */
  advance(joining: T[]): Queued<T>[] {
    const earlier = this.#waiting.map(([input]) => input);
    this.#waiting.push(...joining.map((input) => expected(input, this.#ahead)));
    return this.#waiting.splice(0, Math.max(1, batchLength(earlier, JOB_BATCH_BYTES)));
  }

  end(): void {
    this.#ahead.end();
  }
}

const expected = <T extends Input>(input: T, ahead: ReadAhead): Queued<T> =>
  "blob" in input ? [input, ahead.expect(input.blob)] : [input];

/** The leading inputs that make one batch of checks, each with the way to read it. */
export function* readBatch<T extends Input>(inputs: T[]): Generator<Queued<T>> {
  const batch = inputs.slice(0, batchLength(inputs, CHECK_BATCH_BYTES));
  const ahead = new ReadAhead();
  try {
    yield* batch.map((input) => expected(input, ahead));
  } finally {
    ahead.end();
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
