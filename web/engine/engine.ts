import type { Handle } from "./backend.ts";
import { abortable, cancellation, WorkerFailure } from "./errors.ts";
import type { MergeControl, MergeInput, MergeOptions, MergeResult } from "./merge-types.ts";
import { inBatches, sizeOf } from "./reading.ts";
import type {
  ByteMap,
  ByteRange,
  ByteWindow,
  Explanation,
  FileReport,
  Findings,
  FunctionDetail,
  FunctionPage,
  HostFailure,
  Input,
  Limits,
  Query,
  Range,
  Reader,
  ValueSite,
} from "./types.ts";
import { spawnWorker, type Task, type WorkerLike, WorkerLink } from "./worker-link.ts";

/** How long a cancelled call may go on before its worker, and the open profile, are given up. */
export const CANCEL_GRACE_MS = 250;

export interface EngineOptions {
  /** Told whenever the number of unanswered calls changes. */
  onPending?: (calls: number) => void;
  spawn?: () => WorkerLike;
}

/** A readable file's profile, which stays in the worker. */
export interface Profile {
  functions(query: Query, range: Range, signal?: AbortSignal): Promise<FunctionPage>;
  functionDetail(id: number, signal?: AbortSignal): Promise<FunctionDetail>;
  counters(id: number, range: Range, signal?: AbortSignal): Promise<bigint[]>;
  bitmap(id: number, range: Range, signal?: AbortSignal): Promise<number[]>;
  valueSites(id: number, range: Range, signal?: AbortSignal): Promise<ValueSite[]>;
}

/** The bytes of any file, however damaged. */
export interface FileBytes {
  map(signal?: AbortSignal): Promise<ByteMap>;
  window(range: ByteRange, signal?: AbortSignal): Promise<ByteWindow>;
}

/**
 * The typed client of the core. Calls run one at a time, in order, and each is answered or
 * rejected. A call's `signal` withdraws that call and leaves the worker alone; `cancel` stops all.
 */
export class Engine {
  readonly #options: EngineOptions;
  readonly #ids = new WeakMap<Input, number>();
  #nextId = 0;
  #link?: WorkerLink;
  #queue: Promise<unknown> = Promise.resolve();
  #running?: Promise<unknown>;
  #pending = 0;
  #cancel = new AbortController();

  constructor(options: EngineOptions = {}) {
    this.#options = options;
  }

  /** The releases that `check` can judge a file against, newest first. */
  readers(): Promise<Reader[]> {
    return this.#call((backend) => backend.readers());
  }

  limits(): Promise<Limits> {
    return this.#call((backend) => backend.limits());
  }

  explain(code: string, signal?: AbortSignal): Promise<Explanation> {
    return this.#call((backend) => backend.explain(code), signal);
  }

  /** The core's report on a failure that only the host can see. */
  hostFailure(name: string, size: number, kind: HostFailure, detail = ""): Promise<FileReport> {
    return this.#call((backend) => backend.hostFailure(name, size, kind, detail));
  }

  /** A file that makes the worker crash gets a report like any other. */
  async check(input: Input, llvm = "", signal?: AbortSignal): Promise<FileReport> {
    const [report] = await this.checkSome([input], llvm, signal);
    return report as FileReport;
  }

  /**
   * Reports on the first of the inputs, and on as many of the next as are soon done. Small files
   * are several times quicker so. `nextBatchSize` says how many are worth offering.
   */
  async checkSome(inputs: Input[], llvm = "", signal?: AbortSignal): Promise<FileReport[]> {
    const [first] = inputs;
    if (!first) return [];
    const files = inputs.map((input) => this.#handle(input));
    try {
      return await this.#call((backend) => backend.checkSome(files, llvm), signal);
    } catch (error) {
      if (!(error instanceof WorkerFailure)) throw error;
      // Only a file that fails alone is to blame.
      if (inputs.length > 1) return this.checkSome([first], llvm, signal);
      return [await this.hostFailure(first.name, sizeOf(first), "crashed", error.message)];
    }
  }

  /**
   * Merges the inputs, or converts one. Bad inputs and options are in the result's account: it
   * rejects only when it is cancelled or the worker fails. Other calls get their turns meanwhile.
   */
  merge(
    inputs: readonly MergeInput[],
    options: MergeOptions = {},
    { signal, onProgress, namesFrom = [] }: MergeControl = {},
  ): Promise<MergeResult> {
    return this.#job(signal, async (id, call) => {
      if (await call((backend) => backend.startMerge(id, options))) {
        const add = (some: MergeInput[], left: number) =>
          call((backend) => backend.mergeSome(id, some, left));
        await inBatches(inputs, add, onProgress);
        await inBatches(namesFrom, (some) => call((backend) => backend.lendNames(id, some)));
      }
      return call((backend) => backend.finishMerge(id));
    });
  }

  /** What is wrong with the files only when they are taken together. */
  crossCheck(inputs: readonly Input[], { signal, onProgress }: MergeControl = {}) {
    return this.#job(signal, async (id, call): Promise<Findings> => {
      await call((backend) => backend.startCrossCheck(id));
      const add = (some: Input[]) => call((backend) => backend.crossCheckSome(id, some));
      await inBatches(inputs, add, onProgress);
      return call((backend) => backend.finishCrossCheck(id));
    });
  }

  bytes(input: Input): FileBytes {
    const file = this.#handle(input);
    return {
      map: (signal) => this.#call((backend) => backend.byteMap(file), signal),
      window: (range, signal) => this.#call((backend) => backend.byteWindow(file, range), signal),
    };
  }

  /** For an input whose report has a summary. The worker reopens the file whenever it must. */
  profile(input: Input): Profile {
    if (!("blob" in input)) throw new TypeError(`${input.name} has no content`);
    const file = this.#handle(input);
    return {
      functions: (query, range, signal) =>
        this.#call((backend) => backend.functions(file, query, range), signal),
      functionDetail: (id, signal) =>
        this.#call((backend) => backend.functionDetail(file, id), signal),
      counters: (id, range, signal) =>
        this.#call((backend) => backend.counters(file, id, range), signal),
      bitmap: (id, range, signal) =>
        this.#call((backend) => backend.bitmap(file, id, range), signal),
      valueSites: (id, range, signal) =>
        this.#call((backend) => backend.valueSites(file, id, range), signal),
    };
  }

  /** Rejects every waiting call, and replaces the worker unless it soon finishes by itself. */
  cancel(): void {
    this.#cancel.abort(cancellation());
    this.#cancel = new AbortController();
    const running = this.#running;
    if (!running) return;
    setTimeout(() => {
      if (this.#running === running) this.#link?.end(cancellation());
    }, CANCEL_GRACE_MS);
  }

  /** Rejects every waiting call and frees the worker. A later call starts another. */
  close(): void {
    this.cancel();
    this.#link?.end(cancellation());
  }

  #handle(input: Input): Handle {
    const id = this.#ids.get(input) ?? this.#nextId++;
    this.#ids.set(input, id);
    return { ...input, id };
  }

  /** Work of several calls, whose state in the worker is freed however it ends. */
  async #job<T>(
    signal: AbortSignal | undefined,
    work: (id: number, call: <Answer>(task: Task<Answer>) => Promise<Answer>) => Promise<T>,
  ): Promise<T> {
    const id = this.#nextId++;
    const stop = AbortSignal.any([this.#cancel.signal, ...(signal ? [signal] : [])]);
    try {
      return await work(id, (task) => this.#call(task, stop));
    } finally {
      this.#tidy((backend) => backend.dropJob(id));
    }
  }

  /** Frees something in the worker, if there still is one. Nobody waits, and no cancel stops it. */
  #tidy(task: Task<void>): void {
    const run = () => (this.#link?.alive ? this.#run(task) : undefined);
    this.#queue = this.#queue.then(run).catch(() => {});
  }

  async #call<T>(task: Task<T>, signal?: AbortSignal): Promise<T> {
    const cancelled = this.#cancel.signal;
    const turn = this.#queue.then(() => {
      cancelled.throwIfAborted();
      signal?.throwIfAborted();
      return this.#run(task);
    });
    this.#queue = turn.catch(() => {});
    this.#options.onPending?.(++this.#pending);
    try {
      return await abortable(abortable(turn, cancelled), signal);
    } finally {
      this.#options.onPending?.(--this.#pending);
    }
  }

  async #run<T>(task: Task<T>): Promise<T> {
    if (!this.#link?.alive) this.#link = new WorkerLink((this.#options.spawn ?? spawnWorker)());
    const running = this.#link.run(task);
    this.#running = running;
    try {
      return await running;
    } finally {
      this.#running = undefined;
    }
  }
}
