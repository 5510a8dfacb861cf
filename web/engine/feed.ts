// How a job's worker gets its inputs from the page, and tells how far it is.
import { type FileStream, readAhead } from "./reading.ts";
import type { Input } from "./types.ts";

/** Posting a file blocks the page while the browser looks it up on the disk, so few go at once. */
export const BATCH_FILES = 32;

/** A message for each of many small files would take longer than reading them. */
const REPORT_INTERVAL_MS = 100;

/** It stays in the page, and the worker calls it through Comlink. */
export interface Feed<T extends Input = Input, Result = unknown> {
  total(): number | Promise<number>;
  batch(first: number): T[] | Promise<T[]>;
  /** The results of the next few inputs, in order. */
  report(results: Result[]): void | Promise<void>;
}

export async function* inputsOf<T extends Input>(feed: Pick<Feed<T>, "batch">) {
  let next = feed.batch(0);
  for (let taken = 0, batch = await next; batch.length > 0; batch = await next) {
    taken += batch.length;
    next = feed.batch(taken);
    yield* batch;
  }
}

/** Gives each input to `take`, and reports what it returns. */
export async function consume<T extends Input, Result>(
  feed: Feed<T, Result>,
  take: (input: T, stream?: FileStream) => Promise<Result>,
): Promise<void> {
  const results: Result[] = [];
  let reported: unknown;
  let reportAt = 0;
  try {
    for await (const { input, stream } of readAhead(inputsOf(feed))) {
      results.push(await take(input, stream));
      if (performance.now() < reportAt) continue;
      reported = feed.report(results.splice(0));
      reportAt = performance.now() + REPORT_INTERVAL_MS;
    }
  } finally {
    // Also after a crash, so that the page can tell which input was next.
    await (results.length > 0 ? feed.report(results) : reported);
  }
}
