import { connect } from "#host";
import type {
  CompareOptions,
  Comparison,
  ComparisonTable,
  FileBytes,
  Profile,
  ProfileTable,
  Tables,
} from "./analysis-types.ts";
import { BATCH_FILES, feedQueue, inBatches, sizeOf } from "./batches.ts";
import { decodeAccount } from "./decode.ts";
import { abortable, cancellation, WorkerFailure } from "./errors.ts";
import { hasProfileExtension } from "./inputs.ts";
import type { Links, OpenedLink } from "./link-types.ts";
import type { MergeControl, MergeInput, MergeOptions, MergeResult } from "./merge-types.ts";
import type { Handle, Pair } from "./open-files.ts";
import type {
  Diagnostic,
  Explanation,
  Failure,
  FileReport,
  Findings,
  Input,
  Limits,
  Reader,
  SetAsideFile,
} from "./types.ts";
import { type Task, type WorkerLike, WorkerLink } from "./worker-link.ts";

/** In a larger drop, files with a profile's extension are not first looked into for archives. */
const MOST_FILES_LOOKED_INTO = 32;

type Call = <Answer>(task: Task<Answer>) => Promise<Answer>;

interface Running {
  signal?: AbortSignal;
}

/** How long a cancelled call may go on before its worker, and the open profile, are given up. */
export const CANCEL_GRACE_MS = 150;

/** How long a merge waits for a withdrawn call before it starts a spare worker. */
const SPARE_PATIENCE_MS = 50;

export interface Gathered<T extends Input = Input> {
  inputs: T[];
  setAside: SetAsideFile[];
}

export interface EngineOptions {
  /** Told whenever the number of unanswered calls changes. */
  onPending?: (calls: number) => void;
  spawn?: () => WorkerLike;
}

const feed = (
  id: number,
  call: Call,
  inputs: readonly MergeInput[],
  onProgress?: MergeControl["onProgress"],
) =>
  feedQueue(inputs, (more, left) => call((backend) => backend.feedJob(id, more, left)), onProgress);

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
  #running?: Running;
  readonly #openJobs = new Set<number>();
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
  hostFailure(name: string, size: number, failure: Failure): Promise<FileReport> {
    return this.#call((backend) => backend.hostFailure(name, size, failure));
  }

  /** Takes a whole link, or its fragment. */
  openLink(link: string, signal?: AbortSignal): Promise<OpenedLink> {
    return this.#call<OpenedLink>((backend) => backend.openLink(link), signal);
  }

  /** The inputs, with what each archive holds in its place. Its other fields pass to its files. */
  async unpack<T extends Input>(inputs: readonly T[], signal?: AbortSignal): Promise<T[]> {
    const suspects = inputs.filter(
      ({ name }) => inputs.length <= MOST_FILES_LOOKED_INTO || !hasProfileExtension(name),
    );
    const contents = new Map<Input, Input[] | null | undefined>();
    for (let first = 0; first < suspects.length; first += BATCH_FILES) {
      const some = suspects.slice(first, first + BATCH_FILES);
      const found = await this.#call((backend) => backend.unpack(some), signal);
      for (const [index, input] of some.entries()) contents.set(input, found[index]);
    }
    return inputs.flatMap((input) => {
      const { blob: _, ...rest } = input as T & { blob?: Blob };
      return (
        contents.get(input)?.map((inner) => ({ ...rest, ...inner }) as unknown as T) ?? [input]
      );
    });
  }

  /** Unpacks the archives, and parts the inputs from the found files that are set aside. */
  async gather<T extends Input>(given: readonly T[], signal?: AbortSignal): Promise<Gathered<T>> {
    const all = await this.unpack(given, signal);
    // An archive that could not be unpacked may have held profiles.
    const mayBeOther = (input: Input) => "blob" in input || input.failure.kind === "unreadable";
    const doubtful = all.filter(
      (input) => input.isFound && !hasProfileExtension(input.name) && mayBeOther(input),
    );
    const others = new Set<T>();
    for (let first = 0; first < doubtful.length; first += BATCH_FILES) {
      const some = doubtful.slice(first, first + BATCH_FILES);
      const verdicts = await this.#call((backend) => backend.areSetAside(some), signal);
      for (const [index, input] of some.entries()) if (verdicts[index]) others.add(input);
    }
    return {
      inputs: all.filter((input) => !others.has(input)),
      setAside: [...others].map((input) => ({ name: input.name, size: sizeOf(input) })),
    };
  }

  /** The note that counts these files, if there are any. Without inputs beside them, an error. */
  async aboutSetAside(files: readonly SetAsideFile[], hasInputs: boolean): Promise<Diagnostic[]> {
    if (files.length === 0) return [];
    const names = files.map(({ name }) => name);
    const finding = await this.#call((backend) => backend.aboutSetAside(names, hasInputs));
    return finding ? [finding] : [];
  }

  /** Frees the memory of the files that were looked at. */
  closeFiles(): void {
    this.#tidy((backend) => backend.closeFiles());
  }

  /** A file that makes the worker crash gets a report like any other. */
  async check(input: Input, llvm = "", signal?: AbortSignal): Promise<FileReport> {
    const [report] = await this.checkSome([input], llvm, signal);
    return report as FileReport;
  }

  /**
   * Reports on the first of the inputs, and on as many of the next as are soon done. Small files
   * are several times quicker so. `nextBatchSize` says how many are worth offering. Among other
   * files, a run without counts is only a note.
   */
  async checkSome(
    inputs: Input[],
    llvm = "",
    signal?: AbortSignal,
    areAmongOthers = false,
  ): Promise<FileReport[]> {
    const [first] = inputs;
    if (!first) return [];
    const files = inputs.map((input) => this.#handle(input));
    try {
      return await this.#call((backend) => backend.checkSome(files, llvm, areAmongOthers), signal);
    } catch (error) {
      if (!(error instanceof WorkerFailure)) throw error;
      // Only a file that fails alone is to blame.
      if (inputs.length > 1) return this.checkSome([first], llvm, signal, areAmongOthers);
      const { kind, message: detail } = error;
      return [await this.hostFailure(first.name, sizeOf(first), { kind, detail })];
    }
  }

  /**
   * Merges the inputs, or converts one. Bad inputs and options are in the result's account: it
   * rejects only when it is cancelled or the worker fails. Other calls get their turns meanwhile.
   */
  merge(
    inputs: readonly MergeInput[],
    options: MergeOptions = {},
    { signal, onProgress, namesFrom = [], setAside = [] }: MergeControl = {},
  ): Promise<MergeResult> {
    return this.#job(signal, async (id, call) => {
      // Without a spare worker, the merge only waits its turn.
      this.#outrunWithdrawnCall(id).catch(() => {});
      if (await call((backend) => backend.startMerge(id, options))) {
        await feed(id, call, inputs, onProgress);
        await inBatches(namesFrom, (some) => call((backend) => backend.lendNames(id, some)));
      }
      const finished = await call((backend) => backend.finishMerge(id, setAside));
      const account = decodeAccount(finished.account);
      return { account, output: account.output && finished.output };
    });
  }

  /** What is wrong with the files only when they are taken together. Unreadable ones count as others. */
  crossCheck(
    inputs: readonly Input[],
    { signal, onProgress }: MergeControl = {},
    areAmongOthers = inputs.length > 1,
  ) {
    return this.#job(signal, async (id, call): Promise<Findings> => {
      await call((backend) => backend.startCrossCheck(id, areAmongOthers));
      await feed(id, call, inputs, onProgress);
      return call((backend) => backend.finishCrossCheck(id));
    });
  }

  /** Links to `site` that show what a check of these files finds. */
  share(
    inputs: readonly Input[],
    llvm: string,
    site: string,
    { signal, onProgress }: MergeControl = {},
  ) {
    return this.#job(signal, async (id, call): Promise<Links> => {
      await call((backend) => backend.startShare(id, llvm, inputs.length > 1));
      await feed(id, call, inputs, onProgress);
      return call((backend) => backend.finishShare(id, site));
    });
  }

  comparison(base: Input, next: Input, options: CompareOptions = {}): Comparison {
    const pair = { ...options, base: this.#handle(base), next: this.#handle(next) };
    return {
      ...this.#tables(pair),
      verdict: (signal) => this.#call((backend) => backend.verdict(pair), signal),
    };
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
      ...this.#tables(file),
      overview: (layer, signal) => this.#call((backend) => backend.overview(file, layer), signal),
      treemap: (layer, group, skipped, signal) =>
        this.#call((backend) => backend.treemap(file, layer, group, skipped), signal),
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
    this.#stopCheck();
    setTimeout(() => {
      if (this.#running === running) this.#link?.end(cancellation());
    }, CANCEL_GRACE_MS);
  }

  /** Rejects every waiting call and frees the worker. A later call starts another. */
  close(): void {
    this.cancel();
    this.#link?.end(cancellation());
  }

  #connect(): WorkerLink {
    const { spawn } = this.#options;
    return spawn ? WorkerLink.to(spawn()) : connect();
  }

  /**
   * A withdrawn check of a large file can take as long as the merge that waits behind it. So a
   * spare worker starts, and takes over if it is ready first and no other job would be lost.
   */
  async #outrunWithdrawnCall(job: number): Promise<void> {
    const running = this.#running;
    if (!running?.signal?.aborted) return;
    await new Promise((done) => setTimeout(done, SPARE_PATIENCE_MS));
    if (this.#running !== running) return;
    const spare = this.#connect();
    const hasLoaded = await spare.loads();
    const isOnlyJob = this.#openJobs.has(job) && this.#openJobs.size === 1;
    const takesOver = hasLoaded && isOnlyJob && this.#running === running;
    const loser = takesOver ? this.#link : spare;
    if (takesOver) this.#link = spare;
    loser?.end(cancellation());
  }

  /** The one message that does not wait its turn. It ends a check that is still reading. */
  readonly #stopCheck = () => {
    this.#link?.run((backend) => backend.stopCheck()).catch(() => {});
  };

  #tables(source: Handle | Pair): Tables<ProfileTable | ComparisonTable> {
    return {
      page: (table, range, signal) =>
        this.#call((backend) => backend.page(source, table, range), signal),
      export: (table, format, signal) =>
        this.#call((backend) => backend.export(source, table, format), signal),
    };
  }

  #handle(input: Input): Handle {
    const id = this.#ids.get(input) ?? this.#nextId++;
    this.#ids.set(input, id);
    return { ...input, id };
  }

  /** Work of several calls, whose state in the worker is freed however it ends. */
  async #job<T>(
    signal: AbortSignal | undefined,
    work: (id: number, call: Call) => Promise<T>,
  ): Promise<T> {
    const id = this.#nextId++;
    const stop = AbortSignal.any([this.#cancel.signal, ...(signal ? [signal] : [])]);
    let home: WorkerLink | undefined;
    const call: Call = (task) =>
      this.#call((backend) => {
        home ??= this.#link;
        if (home?.fate)
          throw new Error(`the worker that held the work was replaced: ${home.fate.message}`);
        return task(backend);
      }, stop);
    this.#openJobs.add(id);
    try {
      return await work(id, call);
    } finally {
      this.#openJobs.delete(id);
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
      return this.#run(task, signal);
    });
    this.#queue = turn.catch(() => {});
    this.#options.onPending?.(++this.#pending);
    try {
      return await abortable(abortable(turn, cancelled), signal);
    } finally {
      this.#options.onPending?.(--this.#pending);
    }
  }

  async #run<T>(task: Task<T>, signal?: AbortSignal): Promise<T> {
    if (!this.#link?.alive) this.#link = this.#connect();
    this.#running = { signal };
    signal?.addEventListener("abort", this.#stopCheck);
    try {
      return await this.#link.run(task);
    } finally {
      signal?.removeEventListener("abort", this.#stopCheck);
      this.#running = undefined;
    }
  }
}
