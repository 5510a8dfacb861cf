import { proxy, type Remote } from "comlink";
import * as defaultHost from "#host";
import type { Backend } from "./backend.ts";
import { abortable, cancellation } from "./errors.ts";
import { BATCH_FILES, type Feed } from "./feed.ts";
import type { Input } from "./types.ts";
import type { Task, WorkerLink } from "./worker-link.ts";

export interface WorkerOptions {
  /** Told whenever the number of unanswered calls changes. */
  onPending?: (calls: number) => void;
  host?: typeof defaultHost;
}

/** Makes the page's end of a job's inputs. */
type FeedOf = <T extends Input, Result>(
  inputs: readonly T[],
  onResults?: (results: Result[]) => void,
) => Feed<T, Result>;

type Job<T> = (backend: Remote<Backend>, feedOf: FeedOf) => Promise<T>;

/**
 * One worker holds the files that are looked at, and answers calls in order; a call's `signal`
 * withdraws it. Work on many files is a job, which has a worker of its own; its `signal` ends that
 * worker.
 */
export class Workers {
  readonly #options: WorkerOptions;
  #module?: Promise<WebAssembly.Module>;
  #link?: WorkerLink;
  #queue: Promise<unknown> = Promise.resolve();
  #pending = 0;
  #cancel = new AbortController();

  constructor(options: WorkerOptions) {
    this.#options = options;
  }

  call<T>(task: Task<T>, signal?: AbortSignal, { endsWorker = false } = {}): Promise<T> {
    const cancelled = this.#cancel.signal;
    const turn = this.#queue.then(() => {
      cancelled.throwIfAborted();
      signal?.throwIfAborted();
      if (!this.#link?.alive) this.#link = this.#connect();
      return this.#link.run(task, cancelled, endsWorker ? signal : undefined);
    });
    this.#queue = turn.catch(() => {});
    return this.#counted(abortable(turn, signal));
  }

  async job<T>(job: Job<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    const link = this.#connect();
    const feedOf: FeedOf = (inputs, onResults) =>
      proxy({
        total: () => inputs.length,
        batch: (first) => inputs.slice(first, first + BATCH_FILES),
        report(results) {
          // Node has no worker to end, so this is what stops a job there.
          if (!link.alive) throw cancellation();
          try {
            onResults?.(results);
          } catch (error) {
            link.end(error);
          }
        },
      });
    try {
      const task: Task<T> = (backend) => job(backend, feedOf);
      return await this.#counted(link.run(task, this.#cancel.signal, signal));
    } finally {
      link.end(cancellation());
    }
  }

  /** Rejects all calls and jobs, and ends every worker that is at work. */
  cancel(): void {
    this.#cancel.abort(cancellation());
    this.#cancel = new AbortController();
  }

  /** Cancels, and frees all memory. A later call starts another worker. */
  close(): void {
    this.cancel();
    this.#link?.end(cancellation());
  }

  /** The wasm is compiled once for all workers, and again only if that failed. */
  #connect(): WorkerLink {
    const { compile, connect } = this.#options.host ?? defaultHost;
    this.#module ??= compile().catch((error) => {
      this.#module = undefined;
      throw error;
    });
    return connect(this.#module);
  }

  #counted<T>(work: Promise<T>): Promise<T> {
    this.#options.onPending?.(++this.#pending);
    return work.finally(() => this.#options.onPending?.(--this.#pending));
  }
}
