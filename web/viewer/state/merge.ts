import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Engine } from "../../engine/engine.ts";
import { readerNamed } from "../../engine/readers.ts";
import type { Account, Input, MergeOptions, MergeProgress, Reader } from "../../engine/types.ts";
import type { Entry, FileEntry, FileSet } from "./file-set.ts";
import { throttled } from "./throttled.ts";

export interface Choice {
  chosen: boolean;
  /** As typed. */
  weight: string;
}

export type Outcome = { account: Account; output: File | null } | { error: unknown };

const AT_FIRST: Choice = { chosen: true, weight: "1" };

/** Each redrawing takes a few milliseconds from the merge. */
const PROGRESS_INTERVAL_MS = 250;

export const isWeight = (text: string) =>
  /^\s*\d+\s*$/.test(text) && BigInt(text) > 0n && BigInt(text) < 2n ** 64n;

/** A conversion is named after its input. */
function outputName(inputs: Input[], { text }: MergeOptions): string {
  const only = inputs.length === 1 ? inputs[0]?.name : undefined;
  const stem = only?.replace(/^.*\//, "").replace(/(\.prof[a-z]+)?(\.gz)?$/, "");
  return `${stem || "merged"}.${text ? "proftext" : "profdata"}`;
}

/** The merge form: which files go in and how, the merge that is running, and the last outcome. */
export class Merge {
  /** Present while a merge runs. */
  readonly progress = signal<MergeProgress | undefined>(undefined);
  readonly outcome = signal<Outcome | undefined>(undefined);

  readonly #engine: Pick<Engine, "merge">;
  readonly #files: FileSet;
  readonly #readers: ReadonlySignal<Reader[]>;
  readonly #choices = signal<ReadonlyMap<number, Choice>>(new Map());
  readonly #options = signal<MergeOptions>({});
  readonly #planOfOutcome = signal<unknown>(undefined);
  #run?: AbortController;

  readonly targets = computed(() => this.#readers.value.filter(({ can_write }) => can_write));
  /** The target is the page's reader until the user picks one. */
  readonly #target = computed(() => {
    const reader = readerNamed(this.targets.value, this.#files.llvm.value);
    return this.#options.value.llvm ?? reader?.llvm ?? "";
  });
  readonly options = computed(() => ({ ...this.#options.value, llvm: this.#target.value }));
  readonly candidates = computed(() =>
    this.#files.entries.value.filter((entry): entry is FileEntry => entry.input !== undefined),
  );
  readonly chosen = computed(() =>
    this.candidates.value.filter((file) => this.choiceOf(file).chosen),
  );
  /** The first chosen file whose weight cannot be used. */
  readonly badWeight = computed(() =>
    this.chosen.value.find((file) => !isWeight(this.choiceOf(file).weight)),
  );

  readonly #chosenCount = computed(() => this.chosen.value.length);
  readonly #edits = signal(0);
  /** A new object whenever a merge would be given something else, but not when a report arrives. */
  readonly #plan = computed(() => [this.#chosenCount.value, this.#edits.value, this.options.value]);
  /** Whether the form has changed since the outcome's merge began. */
  readonly outdated = computed(() => this.#planOfOutcome.value !== this.#plan.value);

  constructor(engine: Pick<Engine, "merge">, files: FileSet, readers: ReadonlySignal<Reader[]>) {
    this.#engine = engine;
    this.#files = files;
    this.#readers = readers;
  }

  choiceOf({ id }: Pick<Entry, "id">): Choice {
    return this.#choices.value.get(id) ?? AT_FIRST;
  }

  choose(files: readonly Entry[], change: Partial<Choice>): void {
    batch(() => {
      this.#change(files, change);
      this.#edits.value++;
    });
  }

  chooseOnly(file: Entry): void {
    batch(() => {
      this.choose(this.candidates.value, { chosen: false });
      this.choose([file], AT_FIRST);
    });
  }

  /** Opens a file, and leaves the merge as it is. */
  addUnchosen(input: Input): void {
    batch(() => {
      this.#change([{ id: this.#files.entries.value.length }], { chosen: false });
      this.#files.add([{ name: input.name, input, isOutput: true }]);
    });
  }

  setOptions(change: MergeOptions): void {
    this.#options.value = { ...this.#options.value, ...change };
  }

  /** Does nothing unless some files are chosen, all with good weights. */
  async run(): Promise<void> {
    if (this.chosen.value.length === 0 || this.badWeight.value) return;
    const inputs = this.chosen.value.map((file) => ({
      ...file.input,
      weight: BigInt(this.choiceOf(file).weight),
    }));
    const options = this.options.value;
    const plan = this.#plan.value;
    this.#run?.abort();
    this.#run = new AbortController();
    const { signal } = this.#run;
    const onProgress = throttled(PROGRESS_INTERVAL_MS, (progress: MergeProgress) => {
      if (!signal.aborted && !this.outcome.peek()) this.progress.value = progress;
    });
    batch(() => {
      this.outcome.value = undefined;
      onProgress({ done: 0, total: inputs.length });
    });
    const others = this.candidates.value.filter((file) => !this.choiceOf(file).chosen);
    const namesFrom = options.salvage ? others.map(({ input }) => input) : [];
    const programs = this.#files.programs
      .peek()
      .map(({ report: { name, size } }) => ({ name, size }));
    // Checks would compete with the merge for the disk and the processor.
    const releaseChecks = this.#files.hold();
    const outcome = await this.#engine
      .merge(inputs, options, {
        signal,
        onProgress,
        namesFrom,
        setAside: [...programs, ...this.#files.setAside.peek().files],
      })
      .then(
        ({ account, output }) => ({
          account,
          output: output && new File([output], outputName(inputs, options)),
        }),
        (error) => ({ error }),
      );
    releaseChecks();
    if (signal.aborted) return;
    batch(() => {
      this.outcome.value = outcome;
      this.#planOfOutcome.value = plan;
      this.progress.value = undefined;
    });
  }

  /** Forgets all that is about files. The options stay, but damaged data must be asked for anew. */
  clear(): void {
    this.#run?.abort();
    batch(() => {
      this.#choices.value = new Map();
      if (this.#options.value.salvage) this.setOptions({ salvage: false });
      this.outcome.value = undefined;
      this.progress.value = undefined;
    });
  }

  #change(files: readonly Pick<Entry, "id">[], change: Partial<Choice>): void {
    const choices = new Map(this.#choices.value);
    for (const file of files) choices.set(file.id, { ...this.choiceOf(file), ...change });
    this.#choices.value = choices;
  }
}
