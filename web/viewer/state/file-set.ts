import { batch, computed, effect, signal } from "@preact/signals";
import type { Engine } from "../../engine/engine.ts";
import { messageOf } from "../../engine/errors.ts";
import { readerNamed } from "../../engine/readers.ts";
import type {
  Diagnostic,
  FileReport,
  FileStatus,
  Findings,
  Input,
  ProgramReport,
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

export interface Program {
  input: Input;
  report: ProgramReport;
}

export interface SetAside {
  files: readonly SetAsideFile[];
  /** The one note that counts them, if there are any. */
  notes: readonly Diagnostic[];
}

const NONE_SET_ASIDE: SetAside = { files: [], notes: [] };

export type EntryStatus = FileStatus | "unchecked";

export const statusOf = (entry: Entry): EntryStatus => entry.report?.status ?? "unchecked";

type Checker = Pick<Engine, "ask" | "check" | "checkAll" | "crossCheck">;

const isUnchecked = (entry?: Entry): entry is FileEntry => !!entry?.input && !entry.report;

/** The open files, the chosen reader, and the loop that gives each file its report. */
export class FileSet {
  readonly entries = signal<readonly Entry[]>([]);
  readonly selectedId = signal(0);
  readonly setAside = signal(NONE_SET_ASIDE);
  readonly programs = signal<readonly Program[]>([]);
  /** While there is one, it is shown in place of the selected file. */
  readonly selectedProgram = signal<Program | undefined>(undefined);
  readonly isEmpty = computed(() => this.entries.value.length + this.programs.value.length === 0);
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
  #loop?: AbortController;
  #held?: Promise<void>;

  constructor(engine: Checker, onFailure: (error: unknown) => void) {
    this.#engine = engine;
    this.#onFailure = onFailure;
  }

  /** Appends the entries and selects the first of them. */
  add(added: Omit<Entry, "id">[]): void {
    const first = this.entries.peek().length;
    const wasAlone = !this.#hasSeveralRuns();
    batch(() => {
      const numbered = added.map((entry, i) => ({ ...entry, id: first + i }));
      this.entries.value = this.entries.peek().concat(numbered);
      // A run without counts is a warning only while it is alone.
      if (wasAlone && this.#hasSeveralRuns())
        this.#forgetReports((entry) => isRun(entry) && entry.report?.status === "warning");
      this.select(first);
      if (added.some(isRun)) this.together.value = undefined;
      this.resume();
    });
  }

  /** Appends the programs and selects the first of them. */
  addPrograms(added: Program[]): void {
    batch(() => {
      this.programs.value = [...this.programs.peek(), ...added];
      this.selectedProgram.value = added[0] ?? this.selectedProgram.peek();
    });
  }

  select(id: Entry["id"]): void {
    batch(() => {
      this.selectedId.value = id;
      this.selectedProgram.value = undefined;
    });
  }

  setReader(llvm: string): void {
    if (llvm === this.llvm.value) return;
    batch(() => {
      this.#forgetReports((entry) => entry.input !== undefined);
      this.llvm.value = llvm;
      this.resume();
    });
  }

  /** The viewer says so if a host has named a release that is not known. */
  async knownLlvm(): Promise<string> {
    const name = this.llvm.peek();
    return name && readerNamed(await this.#engine.ask("consumers", {}), name) ? name : "";
  }

  clear(): void {
    batch(() => {
      this.entries.value = [];
      this.together.value = undefined;
      this.setAside.value = NONE_SET_ASIDE;
      this.programs.value = [];
      this.selectedProgram.value = undefined;
      this.stop();
    });
  }

  stop(): void {
    this.#loop?.abort();
    this.checking.value = false;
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
    this.checking.value = true;
    this.#checkAll(signal)
      .then(() => this.#checkTogether(signal))
      .catch((error) => signal.aborted || this.#onFailure(error))
      .finally(() => signal.aborted || this.stop());
  }

  async #checkAll(signal: AbortSignal): Promise<void> {
    await this.#held;
    const settings = { llvm: await this.knownLlvm(), areSeveral: this.#hasSeveralRuns(), signal };
    const record = (entries: Entry[], reports: FileReport[]) => {
      signal.throwIfAborted();
      const all = [...this.entries.peek()];
      for (const [i, entry] of entries.entries()) all[entry.id] = { ...entry, report: reports[i] };
      this.entries.value = all;
    };
    // The selected file never waits for the others, and stays open for the views.
    const checkSelected = async () => {
      const entry = this.selected.peek();
      if (isUnchecked(entry)) record([entry], [await this.#engine.check(entry.input, settings)]);
    };
    signal.throwIfAborted();
    await checkSelected();
    const waiting = this.entries.peek().filter(isUnchecked);
    // If one of these fails, the file still gets its turn among the others.
    const unsubscribe = this.selectedId.subscribe(() => checkSelected().catch(() => {}));
    await this.#engine
      .checkAll(
        waiting.map(({ input }) => input),
        (reports) => record(waiting.splice(0, reports.length), reports),
        settings,
      )
      .finally(unsubscribe);
  }

  async #checkTogether(signal: AbortSignal): Promise<void> {
    const inputs = this.entries
      .peek()
      .flatMap((entry) => (isRun(entry) && entry.report?.summary ? entry.input : []));
    if (this.together.peek() || inputs.length === 0 || !this.#hasSeveralRuns()) return;
    const findings = await this.#engine
      .crossCheck(inputs, { areSeveral: true, signal })
      .catch((cause) => {
        throw new Error(`the check across files stopped: ${messageOf(cause)}`, { cause });
      });
    signal.throwIfAborted();
    this.together.value = findings;
  }

  #forgetReports(isOutdated: (entry: Entry) => boolean): void {
    this.entries.value = this.entries
      .peek()
      .map((entry) => (isOutdated(entry) ? { ...entry, report: undefined } : entry));
  }

  #hasSeveralRuns(): boolean {
    return this.entries.peek().filter(isRun).length > 1;
  }
}
