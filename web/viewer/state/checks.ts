import { batch, effect, signal } from "@preact/signals";
import type { Engine } from "../../engine/engine.ts";
import { messageOf } from "../../engine/errors.ts";
import type { FileReport, Findings } from "../../engine/types.ts";
import { type Entry, type FileEntry, type FileSet, isRun } from "./file-set.ts";

type Checker = Pick<Engine, "check" | "checkAll" | "crossCheck" | "aboutSetAside">;

const isUnchecked = (entry?: Entry): entry is FileEntry => !!entry?.input && !entry.report;

/** The chosen reader, and the loop that gives each file its report and then looks across them. */
export class Checks {
  /** The LLVM release that will read the files, or "" for none. */
  readonly llvm = signal("");
  readonly running = signal(false);
  /** What there is to say about the files taken together. Absent until that is known. */
  readonly together = signal<Findings | undefined>(undefined);

  readonly #engine: Checker;
  readonly #files: FileSet;
  readonly #onFailure: (error: unknown) => void;
  #loop?: AbortController;
  #held: Promise<unknown> = Promise.resolve();
  #areSeveral = false;

  constructor(engine: Checker, files: FileSet, onFailure: (error: unknown) => void) {
    this.#engine = engine;
    this.#files = files;
    this.#onFailure = onFailure;
  }

  /** To be called when files have come or gone. */
  refresh(): void {
    const areSeveral = this.#files.entries.peek().filter(isRun).length > 1;
    batch(() => {
      // A run without counts is a warning only while it is alone.
      if (areSeveral !== this.#areSeveral)
        this.#forgetReports(
          ({ report }) => report?.format === "raw" && !report.summary?.total_count,
        );
      this.#areSeveral = areSeveral;
      this.together.value = undefined;
      this.resume();
    });
  }

  setReader(llvm: string): void {
    if (llvm === this.llvm.peek()) return;
    batch(() => {
      this.#forgetReports(({ input }) => input !== undefined);
      this.llvm.value = llvm;
      this.resume();
    });
  }

  stop(): void {
    this.#loop?.abort();
    this.running.value = false;
  }

  /** No file is checked until the work has ended. */
  holdFor(work: Promise<unknown>): void {
    this.#held = Promise.allSettled([this.#held, work]).then(() => {});
    if (this.running.peek()) this.resume();
  }

  /** Resolves when no file is being checked, whether all are done or the work was stopped. */
  finished(): Promise<void> {
    return new Promise((resolve) => {
      const stop = effect(() => {
        if (this.running.value) return;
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
    this.running.value = true;
    this.#checkEach(signal)
      // Only its report tells that a run needs a program.
      .then(() =>
        !signal.aborted && this.#files.correlate() ? this.#checkEach(signal) : undefined,
      )
      .then(() => this.#checkTogether(signal))
      .catch((error) => signal.aborted || this.#onFailure(error))
      .finally(() => signal.aborted || this.stop());
  }

  async #checkEach(signal: AbortSignal): Promise<void> {
    await this.#held;
    const settings = { llvm: this.llvm.peek(), areSeveral: this.#areSeveral, signal };
    const record = (entries: Entry[], reports: FileReport[]) => {
      signal.throwIfAborted();
      this.#files.setReports(new Map(entries.map(({ id }, i) => [id, reports[i]])));
    };
    // The selected file never waits for the others, and stays open for the views.
    const checkSelected = async () => {
      const entry = this.#files.selected.peek();
      if (isUnchecked(entry)) record([entry], [await this.#engine.check(entry.input, settings)]);
    };
    signal.throwIfAborted();
    await checkSelected();
    const waiting = this.#files.entries.peek().filter(isUnchecked);
    // If one of these fails, the file still gets its turn among the others.
    const unsubscribe = this.#files.selectedId.subscribe(() => checkSelected().catch(() => {}));
    await this.#engine
      .checkAll(
        waiting.map(({ input }) => input),
        (reports) => record(waiting.splice(0, reports.length), reports),
        settings,
      )
      .finally(unsubscribe);
  }

  async #checkTogether(signal: AbortSignal): Promise<void> {
    if (this.together.peek()) return;
    const inputs = this.#files.entries
      .peek()
      .flatMap((entry) => (isRun(entry) && entry.report?.summary ? entry.input : []));
    const findings =
      this.#areSeveral && inputs.length > 0
        ? await this.#engine.crossCheck(inputs, { areSeveral: true, signal }).catch((cause) => {
            throw new Error(`the check across files stopped: ${messageOf(cause)}`, { cause });
          })
        : { diagnostics: [] };
    const notes = await this.#engine.aboutSetAside(this.#files.setAside.peek(), true);
    signal.throwIfAborted();
    this.together.value = { ...findings, diagnostics: [...findings.diagnostics, ...notes] };
  }

  #forgetReports(isOutdated: (entry: Entry) => boolean): void {
    const outdated = this.#files.entries.peek().filter(isOutdated);
    this.#files.setReports(new Map(outdated.map(({ id }) => [id, undefined])));
  }
}
