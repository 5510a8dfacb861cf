// In the worker: which inputs are read next.
import { batchLength, JOB_BATCH_BYTES, sizeOf } from "./batches.ts";
import { ReadAhead, type ReadFile } from "./read-ahead.ts";
import type { Input } from "./types.ts";

type Queued<T> = [input: T, read?: ReadFile];

/** Inputs that wait in the worker, and are read ahead between calls too. */
export class ReadQueue<T extends Input> {
  readonly #ahead = new ReadAhead();
  readonly #waiting: Queued<T>[] = [];
  readonly #mostFileBytes: number;

  /** A larger file will be refused, and so is not read ahead. */
  constructor(mostFileBytes: number) {
    this.#mostFileBytes = mostFileBytes;
  }

  /** Gives a batch of those that were waiting, or else the first that joins. The rest are read meanwhile. */
  advance(joining: T[]): Queued<T>[] {
    const earlier = this.#waiting.map(([input]) => sizeOf(input));
    this.add(joining);
    return this.#waiting.splice(0, Math.max(1, batchLength(earlier, JOB_BATCH_BYTES)));
  }

  /** Forgets those that wait. A read that is under way fails. */
  end(): void {
    this.#waiting.length = 0;
    this.#ahead.end();
  }

  /** Gives all that wait, one by one, and ends. */
  *drain(): Generator<Queued<T>> {
    try {
      while (this.#waiting.length > 0) yield this.#waiting.shift() as Queued<T>;
    } finally {
      this.end();
    }
  }

  add(inputs: T[]): void {
    for (const input of inputs) {
      const isRead = "blob" in input && input.blob.size <= this.#mostFileBytes;
      this.#waiting.push(isRead ? [input, this.#ahead.expect(input.blob)] : [input]);
    }
  }
}

/** Enough to see into the first block of a gzip stream. */
const START_BYTES = 4096;

/** The first bytes of each input that can be read. */
export function readStarts(
  inputs: Input[],
  size = START_BYTES,
): Promise<(Uint8Array | undefined)[]> {
  const startOf = async (input: Input) =>
    "blob" in input ? new Uint8Array(await input.blob.slice(0, size).arrayBuffer()) : undefined;
  return Promise.all(inputs.map((input) => startOf(input).catch(() => undefined)));
}
