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

  static to(worker: WorkerLike, module: Promise<WebAssembly.Module>): WorkerLink {
    const start = wrap<(module: WebAssembly.Module) => Remote<Backend>>(worker);
    const backend = module.then((compiled) => start(compiled));
    const link = new WorkerLink(backend, () => worker.terminate());
    worker.addEventListener("error", (event) => {
      link.end(new WorkerFailure((event as ErrorEvent).message ?? "the worker did not load"));
    });
    return link;
  }

  get alive(): boolean {
    return !this.#life.signal.aborted;
  }

  /** Either signal ends the backend, for as long as the task lasts. */
  async run<T>(task: Task<T>, signal: AbortSignal, other?: AbortSignal): Promise<T> {
    try {
      const answer = abortable(this.#backend.then(task), this.#life.signal);
      return await abortable(abortable(answer, signal), other);
    } catch (error) {
      if ((error as Error | undefined)?.name === "BadRequest")
        throw new RangeError(messageOf(error));
      const isCancelled = signal.aborted || other?.aborted;
      // Faults in a file come back as values. After anything else is thrown, the module is not trusted.
      this.end(isCancelled ? error : new WorkerFailure(messageOf(error), { cause: error }));
      throw this.#life.signal.reason;
    }
  }

  end(reason: unknown): void {
    this.#life.abort(reason);
    this.#terminate();
  }
}
