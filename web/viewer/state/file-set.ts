import { batch, computed, effect, signal } from "@preact/signals";
import { nextBatchSize } from "../../engine/batches.ts";
import type { Engine } from "../../engine/engine.ts";
import { messageOf } from "../../engine/errors.ts";
import type {
  Diagnostic,
  FileReport,
  FileStatus,
  Findings,
  Input,
  SetAsideFile,
} from "../../engine/types.ts";

export interface Entry {
  /** Its place in the set. */
  id: number;
  name: string;
  /** Absent where the entry stands for a whole drop that was refused. */
  input?: Input;
  report?: FileReport;
  /** Set for the output of a merge, which says nothing new about its inputs. */
  isOutput?: boolean;
}

export type FileEntry = Entry & { input: Input };

const isRun = <T extends Omit<Entry, "id">>(entry: T): entry is T & { input: Input } =>
  entry.input !== undefined && !entry.isOutput;

export interface SetAside {
  files: readonly SetAsideFile[];
  /** The one note that counts them, if there are any. */
  notes: readonly Diagnostic[];
}

const NONE_SET_ASIDE: SetAside = { files: [], notes: [] };

export type EntryStatus = FileStatus | "unchecked";

export const statusOf = (entry: Entry): EntryStatus => entry.report?.status ?? "unchecked";

type Checker = Pick<Engine, "checkSome" | "crossCheck">;

/** Publishing each of many thousand reports by itself would take longer than reading the files. */
const PUBLISH_INTERVAL_MS = 100;

const MOST_IDLE_WAIT_MS = 200;

/** Safari cannot tell when the page is idle. */
const idle = () =>
  new Promise((done) =>
    typeof requestIdleCallback === "function"
      ? requestIdleCallback(done, { timeout: MOST_IDLE_WAIT_MS })
      : setTimeout(done),
  );

/** The open files, the chosen reader, and the loop that gives each file its report. */
export class FileSet {
  readonly entries = signal<readonly Entry[]>([]);
  readonly selectedId = signal(0);
  readonly setAside = signal(NONE_SET_ASIDE);
  /** The LLVM release that will read the files, or "" for none. */
  readonly llvm = signal("");
  readonly checking = signal(false);
  /** What is wrong with the files taken together. Absent until that is known. */
  readonly together = signal<Findings | undefined>(undefined);
  readonly selected = computed(() => this.entries.value[this.selectedId.value]);
  readonly tally = computed(() => {
    const tally = { ok: 0, warning: 0, error: 0, unchecked: 0 };
    for (const entry of this.entries.value) tally[statusOf(entry)]++;
    return tally;
  });

  readonly #engine: Checker;
  readonly #onFailure: (error: unknown) => void;
  /** Runs ahead of `entries` while files are being checked. */
  #latest: Entry[] = [];
  #loop?: AbortController;
  #held?: Promise<void>;

  constructor(engine: Checker, onFailure: (error: unknown) => void) {
    this.#engine = engine;
    this.#onFailure = onFailure;
  }

  /** Appends the entries and selects the first of them. */
  add(added: Omit<Entry, "id">[]): void {
    const first = this.#latest.length;
    const wasAlone = !this.#hasSeveralRuns();
    this.#latest = this.#latest.concat(added.map((entry, i) => ({ ...entry, id: first + i })));
    // A run without counts is a warning only while it is alone.
    if (wasAlone && this.#hasSeveralRuns()) {
      this.#latest = this.#latest.map((entry) =>
        isRun(entry) && entry.report?.status === "warning"
          ? { ...entry, report: undefined }
          : entry,
      );
    }
    batch(() => {
      this.selectedId.value = first;
      if (added.some(isRun)) this.together.value = undefined;
      this.resume();
    });
  }

  setReader(llvm: string): void {
    if (llvm === this.llvm.value) return;
    this.#latest = this.#latest.map((entry) =>
      entry.input ? { ...entry, report: undefined } : entry,
    );
    batch(() => {
      this.llvm.value = llvm;
      this.resume();
    });
  }

  clear(): void {
    this.#latest = [];
    this.together.value = undefined;
    this.setAside.value = NONE_SET_ASIDE;
    this.stop();
  }

  stop(): void {
    this.#loop?.abort();
    batch(() => {
      this.#publish();
      this.checking.value = false;
    });
  }

  /** No file is checked until the returned function is called. */
  hold(): () => void {
    let release = () => {};
    this.#held = new Promise((resolve) => {
      release = resolve;
    });
    if (this.checking.peek()) this.resume();
    return release;
  }

  /** Resolves when no file is being checked, whether all are done or the work was stopped. */
  finished(): Promise<void> {
    return new Promise((resolve) => {
      const stop = effect(() => {
        if (this.checking.value) return;
        resolve();
        queueMicrotask(() => stop());
      });
    });
  }

  /** Checks every file that has no report yet. */
  resume(): void {
    this.#loop?.abort();
    this.#loop = new AbortController();
    const { signal } = this.#loop;
    batch(() => {
      this.#publish();
      this.checking.value = true;
    });
    this.#checkAll(signal)
      .then(() => this.#checkTogether(signal))
      .catch((error) => signal.aborted || this.#onFailure(error))
      .finally(() => signal.aborted || this.stop());
  }

  async #checkAll(signal: AbortSignal): Promise<void> {
    await this.#held;
    // With several files the list comes first: on few cores, a check slows the drawing of it.
    if (this.#latest.length > 1) await idle();
    signal.throwIfAborted();
    const areSeveral = this.#hasSeveralRuns();
    let published = performance.now();
    for (let some = this.#unchecked(1); some.length > 0; ) {
      const inputs = some.map(({ input }) => input);
      const reports = await this.#engine.checkSome(inputs, this.llvm.peek(), signal, areSeveral);
      signal.throwIfAborted();
      const checked = some.slice(0, reports.length);
      for (const [i, entry] of checked.entries()) {
        this.#latest[entry.id] = { ...entry, report: reports[i] };
      }
      const now = performance.now();
      const selected = checked.some(({ id }) => id === this.selectedId.peek());
      if (selected || now - published > PUBLISH_INTERVAL_MS) {
        this.#publish();
        published = now;
      }
      some = this.#unchecked(nextBatchSize(reports.length));
    }
  }

  async #checkTogether(signal: AbortSignal): Promise<void> {
    const inputs = this.#latest.flatMap((entry) =>
      isRun(entry) && entry.report?.summary ? entry.input : [],
    );
    if (this.together.peek() || inputs.length === 0 || !this.#hasSeveralRuns()) return;
    this.#publish();
    const findings = await this.#engine.crossCheck(inputs, { signal }, true).catch((cause) => {
      throw new Error(`the check across files stopped: ${messageOf(cause)}`, { cause });
    });
    signal.throwIfAborted();
    this.together.value = findings;
  }

  /** The next few in order, except that the selected file never waits for the others. */
  #unchecked(most: number): FileEntry[] {
    const waits = (entry?: Entry): entry is FileEntry => !!entry?.input && !entry.report;
    const selected = this.#latest[this.selectedId.peek()];
    if (waits(selected)) return [selected];
    const first = this.#latest.findIndex(waits);
    return first < 0 ? [] : this.#latest.slice(first, first + most).filter(waits);
  }

  #hasSeveralRuns(): boolean {
    return this.#latest.filter(isRun).length > 1;
  }

  #publish(): void {
    this.entries.value = [...this.#latest];
  }
}
