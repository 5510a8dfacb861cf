import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Engine } from "../../engine/engine.ts";
import { abortable, isCancellation, messageOf } from "../../engine/errors.ts";
import { readerNamed, unknownReader } from "../../engine/readers.ts";
import type { FunctionRow, Input, MergeOptions, OpenedLink, Reader } from "../../engine/types.ts";
import { Checks } from "./checks.ts";
import { Compare } from "./compare.ts";
import { Coverage } from "./coverage.ts";
import { Drops } from "./drops.ts";
import {
  type Addition,
  type Entry,
  type FileEntry,
  FileSet,
  type Program,
  type StoredCoverage,
} from "./file-set.ts";
import { Merge } from "./merge.ts";
import { OpenFile, TABS, type Tab } from "./open-file.ts";
import type { Output } from "./outputs.ts";

export type Mode = "inspect" | "coverage" | "compare" | "merge" | "convert";

/** Gathers the inputs of one drop, pick or load. */
export type Collect = (signal: AbortSignal) => Promise<Input[]>;

/** What outlasts a session. */
export interface Surroundings {
  engine: Engine;
  readers: ReadonlySignal<Reader[]>;
  /** The address of a proflens site. Without one, there is no sharing and no link to the manual. */
  site: ReadonlySignal<string | undefined>;
  /** Puts an empty session in the place of this one, at the user's wish. */
  startOver(): void;
}

/** All that the user has opened and chosen. Clear puts a new one in its place, so nothing is left. */
export class Session {
  readonly engine: Engine;
  readonly readers: Surroundings["readers"];
  readonly site: Surroundings["site"];
  readonly files = new FileSet();
  readonly checks: Checks;
  readonly drops: Drops;
  readonly merge: Merge;
  readonly compare: Compare;
  readonly coverage: Coverage;
  /** The form of one file that is converted or salvaged, which leaves the merge's alone. */
  readonly conversion = signal<Merge | undefined>(undefined);
  readonly mode = signal<Mode>("inspect");
  /** The mode that is in view: the chosen one, if the open files allow it. */
  readonly shownMode = computed((): Mode => {
    const [mode, hasCoverage] = [this.mode.value, this.coverage.isAvailable.value];
    if (!this.files.selected.value) return hasCoverage ? "coverage" : "inspect";
    return mode === "coverage" && !hasCoverage ? "inspect" : mode;
  });
  /** Set when a button has led to another mode and vanished, until the focus has a new place. */
  readonly hasLostFocus = signal(false);
  readonly tab = signal<Tab>("functions");
  readonly isSharing = signal(false);
  /** A report from a link. */
  readonly shared = signal<OpenedLink | undefined>(undefined);
  /** Trouble that belongs to no file. */
  readonly notice = signal("");
  /** Rises when the user asks for all that was cancelled or failed to be tried again. */
  readonly retries = signal(0);
  /** Set once several files arrive together, before they are listed. */
  readonly isMergeLikely = signal(false);
  readonly pendingDrops = signal(0);
  /** How many times files have begun to be added. */
  dropCount = 0;
  /** A sample makes way for the user's own files. */
  isSample = false;
  /** The reader that the user chose, as against one that a sample or a host set. */
  pickedReader?: string;

  readonly #surroundings: Surroundings;
  /** Whether a host has named the view, which the files then do not change. */
  #hasHostView = false;
  #dropping = new AbortController();
  #lastDrop: Promise<unknown> = Promise.resolve();

  /** Only a host can choose a reader that is not on the list. */
  readonly readerFault = computed(() => {
    const [name, readers] = [this.checks.llvm.value, this.readers.value];
    return name && readers.length > 0 && !readerNamed(readers, name) ? unknownReader(name) : "";
  });

  readonly #selectedInput = computed(() => this.files.selected.value?.input);
  readonly openFile = computed(() => {
    const input = this.#selectedInput.value;
    return input && "blob" in input ? new OpenFile(this.engine, input, this.tab) : undefined;
  });

  /** Whether every file that was opened has its report, and they have been checked together. */
  readonly isSettled = computed(
    () =>
      this.pendingDrops.value === 0 &&
      !this.checks.running.value &&
      this.files.tally.value.unchecked === 0,
  );

  /** Of the merge or the conversion that is running. */
  readonly mergeProgress = computed(
    () => this.merge.progress.value ?? this.conversion.value?.progress.value,
  );

  constructor(surroundings: Surroundings) {
    const { engine, readers, site } = surroundings;
    this.#surroundings = surroundings;
    this.engine = engine;
    this.readers = readers;
    this.site = site;
    this.checks = new Checks(engine, this.files, (error) => this.fail(error));
    this.drops = new Drops(engine, this.files);
    this.merge = new Merge(this);
    this.compare = new Compare(engine, this.files);
    this.coverage = new Coverage(engine, this.files, this.retries);
  }

  cancel(): void {
    this.#dropping.abort();
    this.#dropping = new AbortController();
    this.checks.stop();
    this.engine.cancel();
  }

  retry(): void {
    batch(() => {
      this.notice.value = "";
      this.retries.value++;
      this.checks.resume();
    });
  }

  fail(error: unknown): void {
    if (!isCancellation(error)) this.notice.value = `Something did not load: ${messageOf(error)}`;
  }

  pickReader(llvm: string): void {
    this.pickedReader = llvm;
    this.checks.setReader(llvm);
  }

  /** By the name that a host has for a mode or a tab. */
  showView(view: string): void {
    this.#hasHostView = view !== "";
    const named = (["coverage", "compare", "merge"] as const).find((mode) => mode === view);
    this.mode.value = named ?? (!view && this.coverage.hasMapping.peek() ? "coverage" : "inspect");
    this.tab.value = TABS.find((id) => id === view) ?? "functions";
  }

  /** Adds files. Resolves once they are listed. */
  add(collect: Collect): Promise<void> {
    this.dropCount++;
    const earlier = this.#lastDrop;
    const drop = this.#take(async (signal) => {
      const inputs = await collect(signal);
      if (inputs.length > 1) this.isMergeLikely.value = true;
      // A file can only be told from those that are listed.
      await earlier;
      const addition = await this.drops.prepare(inputs, signal);
      signal.throwIfAborted();
      if (addition.notice) this.notice.value = addition.notice;
      if (inputs.length === 0) this.notice.value = "There were no files in that.";
      this.#changeFiles(() => {
        const hadCoverage = this.coverage.hasMapping.peek();
        const added = this.files.add(addition);
        this.#turnToCoverage(addition, hadCoverage);
        if (this.mode.peek() === "compare" && added.length === 1 && added[0])
          this.#compareWith(added[0]);
      });
    });
    this.#lastDrop = drop;
    return drop;
  }

  remove(file: Entry | Program | StoredCoverage): void {
    if (this.files.size.peek() === 1) {
      this.#surroundings.startOver();
      return;
    }
    this.#changeFiles(() => {
      this.files.remove(file);
      if ("id" in file) this.merge.forget(file);
    });
  }

  showLink(link: string): Promise<void> {
    return this.#take(async (signal) => {
      this.shared.value = await this.engine.ask("openLink", { link }, undefined, signal);
    });
  }

  convert(entry: Entry, options: MergeOptions = {}): Merge {
    const conversion = new Merge(this, entry as FileEntry, options);
    this.conversion.peek()?.withdraw();
    this.#goTo("convert", () => {
      this.conversion.value = conversion;
    });
    return conversion;
  }

  /** Recovers what it can of one file. The other open files lend it their names. */
  salvage(entry: Entry): void {
    this.convert(entry, { salvage: true }).run();
  }

  compareFunction(
    entry: Entry,
    { name, context_sensitive }: Pick<FunctionRow, "name" | "context_sensitive">,
  ): void {
    this.#goTo("compare", () =>
      this.compare.seek(entry, name, context_sensitive ? "context-sensitive" : "plain"),
    );
  }

  /** Resolves to false if the programs have no function of this name. */
  async showSourceOf(name: string): Promise<boolean> {
    const at = await this.coverage.document
      .peek()
      .locate(name)
      .catch((error) => this.fail(error));
    batch(() => {
      if (!at) return;
      this.mode.value = "coverage";
      this.coverage.open(at);
    });
    return at !== null;
  }

  async inspectOutput(output: Output): Promise<void> {
    this.drops.remember(output);
    await this.add(async () => [{ name: output.file.name, blob: output.file }]);
    this.#goTo("inspect");
  }

  /** When there first is coverage to show, and when a drop is of use to nothing else. */
  #turnToCoverage(
    { entries = [], programs = [], patch, storedCoverage }: Partial<Addition>,
    hadCoverage: boolean,
  ): void {
    if (patch) this.coverage.takeDroppedPatch(patch);
    const isNew = !hadCoverage && !this.#hasHostView && this.mode.peek() === "inspect";
    const isOnlyForCoverage =
      !!storedCoverage || (hadCoverage && entries.length + programs.length === 0);
    if (this.coverage.hasMapping.peek() && (isNew || isOnlyForCoverage))
      this.mode.value = "coverage";
    // The checks would take cores from what the user waits for.
    if (this.shownMode.peek() === "coverage") this.checks.holdFor(this.coverage.overview.peek());
  }

  /** A file that is dropped on a comparison must be seen, even if it cannot be read. */
  #compareWith(entry: Entry): void {
    const pair = this.compare.pair.peek();
    if (!this.compare.candidates.peek().includes(entry)) this.mode.value = "inspect";
    else if (pair && pair.base !== entry) this.compare.choose(pair.base.id, entry.id);
  }

  #goTo(mode: Mode, prepare = () => {}): void {
    batch(() => {
      prepare();
      this.mode.value = mode;
      this.hasLostFocus.value = true;
    });
  }

  #changeFiles(change: () => void): void {
    batch(() => {
      change();
      this.checks.refresh();
      this.isSharing.value = false;
      const conversion = this.conversion.peek();
      if (this.mode.peek() !== "convert" || !conversion) return;
      // Only a salvage has a use for other files. Otherwise the user wants to see them.
      if (conversion.wantsNames()) conversion.run();
      else this.mode.value = "inspect";
    });
  }

  async #take(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.#dropping;
    batch(() => {
      this.notice.value = "";
      this.pendingDrops.value++;
    });
    try {
      await abortable(work(signal), signal);
    } catch (error) {
      this.fail(error);
    } finally {
      this.pendingDrops.value--;
    }
  }
}
