import { type Endpoint, type Remote, wrap } from "comlink";
import type { Backend } from "./backend.ts";
import { abortable, messageOf, WorkerFailure } from "./errors.ts";

export type WorkerLike = Endpoint & { terminate(): void };
export type Task<T> = (backend: Remote<Backend>) => Promise<T>;

/** One backend's life. Comlink alone would leave a call waiting forever when that life ends. */
export class WorkerLink {
  readonly #backend: Promise<Remote<Backend>>;
  readonly #terminate: () => void;
  readonly #life = new AbortController();

  constructor(backend: Promise<Remote<Backend>>, terminate = () => {}) {
    this.#backend = backend;
    this.#terminate = terminate;
  }

  static to(worker: WorkerLike): WorkerLink {
    const link = new WorkerLink(wrap<() => Remote<Backend>>(worker)(), () => worker.terminate());
    worker.addEventListener("error", (event) => {
      link.end(new WorkerFailure((event as ErrorEvent).message ?? "the worker did not load"));
    });
    return link;
  }

  get alive(): boolean {
    return !this.#life.signal.aborted;
  }

  /** Why it is no longer alive. */
  get fate(): Error | undefined {
    return this.#life.signal.reason;
  }

  /** Waits until the module has loaded, or has failed to. */
  loads(): Promise<boolean> {
    return this.run(async () => true).catch(() => false);
  }

  async run<T>(task: Task<T>): Promise<T> {
    try {
      return await abortable(this.#backend.then(task), this.#life.signal);
    } catch (error) {
      // Faults in a file come back as values. After anything thrown, the module is not trusted.
      this.end(new WorkerFailure(messageOf(error), { cause: error }));
      throw this.#life.signal.reason;
    }
  }

  end(reason: Error): void {
    this.#life.abort(reason);
    this.#terminate();
  }
}
