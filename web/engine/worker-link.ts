import { type Endpoint, type Remote, wrap } from "comlink";
import type { Backend } from "./backend.ts";
import { abortable, messageOf, WorkerFailure } from "./errors.ts";

export type WorkerLike = Endpoint & { terminate(): void };
export type Task<T> = (backend: Remote<Backend>) => Promise<T>;

export const spawnWorker = (): WorkerLike =>
  new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** One worker's life. Comlink alone would leave a call waiting forever when that life ends. */
export class WorkerLink {
  readonly #worker: WorkerLike;
  readonly #life = new AbortController();
  readonly #backend: Promise<Remote<Backend>>;

  constructor(worker: WorkerLike) {
    this.#worker = worker;
    worker.addEventListener("error", (event) => {
      this.end(new WorkerFailure((event as ErrorEvent).message ?? "the worker did not load"));
    });
    this.#backend = wrap<() => Remote<Backend>>(worker)();
  }

  get alive(): boolean {
    return !this.#life.signal.aborted;
  }

  async run<T>(task: Task<T>): Promise<T> {
    try {
      return await abortable(this.#backend.then(task), this.#life.signal);
    } catch (error) {
      // Faults in a file come back as values. After anything thrown, the module is not trusted.
      this.end(new WorkerFailure(messageOf(error)));
      throw this.#life.signal.reason;
    }
  }

  end(reason: Error): void {
    this.#life.abort(reason);
    this.#worker.terminate();
  }
}
