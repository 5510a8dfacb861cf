// In the worker: which inputs are read next.
import { batchLength, CHECK_BATCH_BYTES, JOB_BATCH_BYTES, sizeOf } from "./batches.ts";
import { ReadAhead, type ReadFile } from "./read-ahead.ts";
import type { Input } from "./types.ts";

type Queued<T> = [input: T, read?: ReadFile];

/** Inputs that wait in the worker, and are read ahead between calls too. */
export class ReadQueue<T extends Input> {
  readonly #ahead = new ReadAhead();
  readonly #waiting: Queued<T>[] = [];

  /** Gives a batch of those that were waiting, or else the first that joins. The rest are read meanwhile. */
  advance(joining: T[]): Queued<T>[] {
    const earlier = this.#waiting.map(([input]) => sizeOf(input));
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
  const batch = inputs.slice(0, batchLength(inputs.map(sizeOf), CHECK_BATCH_BYTES));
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
