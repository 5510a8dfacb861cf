import { proxy, type Remote } from "comlink";
import * as defaultHost from "#host";
import type {
  CompareOptions,
  Comparison,
  ComparisonTable,
  FileBytes,
  Profile,
  ProfileTable,
  Tables,
} from "./analysis-types.ts";
import type { Backend } from "./backend.ts";
import { decodeAccount } from "./decode.ts";
import { abortable, cancellation, WorkerFailure } from "./errors.ts";
import { BATCH_FILES, type Feed } from "./feed.ts";
import { hasProfileExtension } from "./inputs.ts";
import type { Links, OpenedLink } from "./link-types.ts";
import type { MergeControl, MergeInput, MergeOptions, MergeResult } from "./merge-types.ts";
import type { Handle, Pair } from "./open-files.ts";
import { sizeOf } from "./reading.ts";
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
import type { Task, WorkerLink } from "./worker-link.ts";

/** In a larger drop, files with a profile's extension are not first looked into for archives. */
const MOST_FILES_LOOKED_INTO = 32;

export interface Gathered<T extends Input = Input> {
  inputs: T[];
  setAside: SetAsideFile[];
}

export interface EngineOptions {
  /** Told whenever the number of unanswered calls changes. */
  onPending?: (calls: number) => void;
  host?: typeof defaultHost;
}

export interface CheckSettings {
  /** The LLVM release that will read the files. */
  llvm?: string;
  /** Among other files, a run without counts is only a note. */
  areSeveral?: boolean;
  signal?: AbortSignal;
}

/** Makes the page's end of a job's inputs. */
type FeedOf = <T extends Input, Result>(
  inputs: readonly T[],
  onResults?: (results: Result[]) => void,
) => Feed<T, Result>;

type Job<T> = (backend: Remote<Backend>, feedOf: FeedOf) => Promise<T>;

/** Turns the results that a job reports into a count of them. */
function counting({ length: total }: readonly Input[], { onProgress }: MergeControl) {
  let done = 0;
  return (results: unknown[]) => {
    done += results.length;
    onProgress?.({ done, total });
  };
}

/**
 * The typed client of the core. One worker holds the file that is looked at, and answers calls in
 * order; a call's `signal` withdraws it. Work on many files is a job, which has a worker of its
 * own; its `signal` ends that worker.
 */
export class Engine {
  readonly #options: EngineOptions;
  readonly #ids = new WeakMap<Input, number>();
  #nextId = 0;
  #module?: Promise<WebAssembly.Module>;
  #link?: WorkerLink;
  #queue: Promise<unknown> = Promise.resolve();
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

  /** Leaves the file open for questions. One that crashes the core gets a report like any other. */
  check(input: Input, { llvm = "", areSeveral = false, signal }: CheckSettings = {}) {
    const file = this.#handle(input);
    const task: Task<FileReport> = (backend) => backend.check(file, llvm, areSeveral);
    // A check closes the open file, so a worker that is ended in the middle of one loses nothing.
    return this.#call(task, signal, { endsWorker: true }).catch((error) =>
      this.#crashReport(input, error),
    );
  }

  /** Gives `onReports` the report of every input, in order and a few at a time. */
  async checkAll(
    inputs: readonly Input[],
    onReports: (reports: FileReport[]) => void,
    { llvm = "", areSeveral = inputs.length > 1, signal }: CheckSettings = {},
  ): Promise<void> {
    let done = 0;
    const take = (reports: FileReport[]) => {
      done += reports.length;
      onReports(reports);
    };
    const check = (some: Input[]) =>
      this.#job(
        (backend, feedOf) => backend.checkAll(feedOf(some, take), llvm, areSeveral),
        signal,
      );
    while (done < inputs.length) {
      await check(inputs.slice(done)).catch(async (error) => {
        const next = inputs[done];
        if (!(next && error instanceof WorkerFailure)) throw error;
        // Only a file that also fails alone is to blame.
        await check([next]).catch(async (again) => take([await this.#crashReport(next, again)]));
      });
    }
  }

  /**
   * Merges the inputs, or converts one. Bad inputs and options are in the result's account: it
   * rejects only when it is cancelled or the worker fails.
   */
  async merge(
    inputs: readonly MergeInput[],
    options: MergeOptions = {},
    control: MergeControl = {},
  ): Promise<MergeResult> {
    const { signal, namesFrom = [], setAside = [] } = control;
    const merged = await this.#job(
      (backend, feedOf) =>
        backend.merge(
          feedOf(inputs, counting(inputs, control)),
          feedOf(namesFrom),
          options,
          setAside,
        ),
      signal,
    );
    const account = decodeAccount(merged.account);
    return { account, output: account.output && merged.output };
  }

  /** What is wrong with the files only when they are taken together. */
  crossCheck(
    inputs: readonly Input[],
    { areSeveral = inputs.length > 1, signal }: CheckSettings = {},
  ): Promise<Findings> {
    return this.#job((backend, feedOf) => backend.crossCheck(feedOf(inputs), areSeveral), signal);
  }

  /** Links to `site` that show what a check of these files finds. */
  share(
    inputs: readonly Input[],
    llvm: string,
    site: string,
    control: MergeControl = {},
  ): Promise<Links> {
    return this.#job(
      (backend, feedOf) => backend.share(feedOf(inputs, counting(inputs, control)), llvm, site),
      control.signal,
    );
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

  #crashReport(input: Input, error: unknown): Promise<FileReport> {
    if (!(error instanceof WorkerFailure)) throw error;
    return this.hostFailure(input.name, sizeOf(input), { kind: error.kind, detail: error.message });
  }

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

  /** The wasm is compiled once for all workers, and again only if that failed. */
  #connect(): WorkerLink {
    const { compile, connect } = this.#options.host ?? defaultHost;
    this.#module ??= compile().catch((error) => {
      this.#module = undefined;
      throw error;
    });
    return connect(this.#module);
  }

  #call<T>(task: Task<T>, signal?: AbortSignal, { endsWorker = false } = {}): Promise<T> {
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

  async #job<T>(job: Job<T>, signal?: AbortSignal): Promise<T> {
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

  #counted<T>(work: Promise<T>): Promise<T> {
    this.#options.onPending?.(++this.#pending);
    return work.finally(() => this.#options.onPending?.(--this.#pending));
  }
}
