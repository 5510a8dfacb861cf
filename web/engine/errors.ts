/** The worker failed during a call and was discarded. Later calls get a new one. */
export class WorkerFailure extends Error {
  override name = "WorkerFailure";

  get kind() {
    return (this.cause as Error | undefined)?.name === "OutOfMemory" ? "out-of-memory" : "crashed";
  }
}

/** The core refused a request, and is none the worse for it. Only the name crosses to the page. */
export class BadRequest extends Error {
  override name = "BadRequest";
}

export const cancellation = () => new DOMException("the work was cancelled", "AbortError");

export const isCancellation = (error: unknown) =>
  error instanceof DOMException && error.name === "AbortError";

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** Settles as `work` does, or rejects as soon as `signal` aborts. */
export function abortable<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
