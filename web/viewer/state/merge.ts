import { batch, computed, signal } from "@preact/signals";
import { readerNamed } from "../../engine/readers.ts";
import type { Account, MergeOptions, MergeProgress } from "../../engine/types.ts";
import { stemOf } from "../download.ts";
import { type Entry, type FileEntry, isRun, isSampled, statusOf } from "./file-set.ts";
import { type Output, runOf } from "./outputs.ts";
import type { Session } from "./session.ts";
import { throttled } from "./throttled.ts";

export interface Choice {
  chosen: boolean;
  /** As typed. */
  weight: string;
}

export type Outcome = { account: Account; output: Output | null } | { error: unknown };

/** Each redrawing takes a few milliseconds from the merge. */
const PROGRESS_INTERVAL_MS = 250;

export const isWeight = (text: string) =>
  /^\s*\d+\s*$/.test(text) && BigInt(text) > 0n && BigInt(text) < 2n ** 64n;

/** The output of one file is named after it, and after what was done to it. */
function outputName(
  files: Entry[],
  { text, llvm, salvage }: MergeOptions,
  { output }: Account,
): string {
  const stem = files.length === 1 && files[0] && stemOf(files[0].name);
  const treatment = salvage ? "salvaged" : llvm ? `llvm-${llvm}` : "converted";
  const extension = text ? "proftext" : output?.format.startsWith("sample-") ? "afdo" : "profdata";
  return `${stem ? `${stem}.${treatment}` : "merged"}.${extension}`;
}

const runsIn = (file: Entry) => file.madeFrom ?? [runOf(file)];

/** Two files that hold the counts of one run, the output first. */
function overlapIn(files: readonly Entry[]): [Entry, Entry] | undefined {
  const holders = new Map<number, Entry>();
  for (const file of files) {
    for (const run of runsIn(file)) {
      const other = holders.get(run);
      if (other?.madeFrom) return [other, file];
      if (other && file.madeFrom) return [file, other];
      holders.set(run, file);
    }
  }
}

/** An output would count its runs twice, unless it was salvaged from them and stands in for them. */
function leftOutAtFirst(files: readonly Entry[]): Set<number> {
  const broken = files.filter((file) => isRun(file) && statusOf(file) === "error");
  const unreplaced = new Map(broken.map((file) => [runOf(file), file.id]));
  const leftOut = new Set<number>();
  for (const { id, madeFrom } of files) {
    if (!madeFrom) continue;
    const runs = [...madeFrom];
    const standsIn = runs.length > 0 && runs.every((run) => unreplaced.has(run));
    if (!standsIn) leftOut.add(id);
    for (const run of standsIn ? runs : []) {
      leftOut.add(unreplaced.get(run) ?? run);
      unreplaced.delete(run);
    }
  }
  return leftOut;
}

type Context = Pick<Session, "files" | "checks" | "readers"> & {
  engine: Pick<Session["engine"], "merge">;
};

/** A merge's form: which files go in and how, the merge that is running, and the last outcome. */
export class Merge {
  /** Present while a merge runs. */
  readonly progress = signal<MergeProgress | undefined>(undefined);
  readonly outcome = signal<Outcome | undefined>(undefined);
  /** The one file of a conversion. */
  readonly subject?: FileEntry;

  readonly #context: Context;
  /** By name, so that a file which is run again keeps its choice. */
  readonly #choices = signal<ReadonlyMap<string, Choice>>(new Map());
  readonly #options = signal<MergeOptions>({});
  readonly #planOfOutcome = signal("");
  #run?: AbortController;

  readonly targets = computed(() =>
    this.#context.readers.value.filter(({ can_write }) => can_write),
  );
  /** The target is the page's reader until the user picks one. */
  readonly #target = computed(() => {
    const reader = readerNamed(this.targets.value, this.#context.checks.llvm.value);
    return this.#options.value.llvm ?? reader?.llvm ?? "";
  });
  readonly options = computed(() => ({ ...this.#options.value, llvm: this.#target.value }));
  readonly #open = computed(() =>
    this.#context.files.entries.value.filter((entry): entry is FileEntry => !!entry.input),
  );
  readonly candidates = computed(() =>
    this.#open.value.filter(({ id }) => !this.subject || id === this.subject.id),
  );
  readonly #leftOut = computed(() => leftOutAtFirst(this.subject ? [] : this.#open.value));
  readonly chosen = computed(() =>
    this.candidates.value.filter((file) => this.choiceOf(file).chosen),
  );

  readonly isOfSamples = computed(() => this.chosen.value.some(isSampled));

  /** What keeps the merge from running, or "". */
  readonly obstacle = computed(() => {
    const chosen = this.chosen.value;
    const badWeight = chosen.find((file) => !isWeight(this.choiceOf(file).weight));
    if (badWeight)
      return `The weight of ${badWeight.name} must be a whole number from 1 to 2⁶⁴ − 1.`;
    const [output, other] = overlapIn(chosen) ?? [];
    if (output && other)
      return `${output.name} already holds counts of ${other.name}: select only one of them.`;
    return chosen.length === 0 ? "Select at least one file." : "";
  });

  /** All that a merge would be given. */
  readonly #plan = computed(() =>
    JSON.stringify([
      this.options.value,
      this.chosen.value.map((file) => [file.id, this.choiceOf(file).weight]),
    ]),
  );
  /** Whether the form has changed since the outcome's merge began. */
  readonly outdated = computed(() => this.#planOfOutcome.value !== this.#plan.value);

  constructor(context: Context, subject?: FileEntry, options: MergeOptions = {}) {
    this.#context = context;
    this.subject = subject;
    this.#options.value = options;
  }

  choiceOf({ id, name }: Entry): Choice {
    return this.#choices.value.get(name) ?? { chosen: !this.#leftOut.value.has(id), weight: "1" };
  }

  forget({ name }: Entry): void {
    this.#choices.value = new Map([...this.#choices.value].filter(([other]) => other !== name));
  }

  choose(files: readonly Entry[], change: Partial<Choice>): void {
    const choices = new Map(this.#choices.value);
    for (const file of files) choices.set(file.name, { ...this.choiceOf(file), ...change });
    this.#choices.value = choices;
  }

  setOptions(change: MergeOptions): void {
    this.#options.value = { ...this.#options.value, ...change };
  }

  /** Whether it is the salvage of an open file, which another file's names could improve. */
  wantsNames(): boolean {
    const lacksNames = "unnamed" in (this.subject?.report?.salvage?.facts ?? {});
    return !!this.#options.peek().salvage && lacksNames && this.candidates.peek().length > 0;
  }

  /** Does nothing while there is an obstacle. */
  async run(): Promise<void> {
    if (this.obstacle.peek()) return;
    const { engine, files, checks } = this.#context;
    const [chosen, options, plan] = [this.chosen.peek(), this.options.peek(), this.#plan.peek()];
    const inputs = chosen.map((file) => ({
      ...file.input,
      weight: BigInt(this.choiceOf(file).weight),
    }));
    this.withdraw();
    this.#run = new AbortController();
    const { signal } = this.#run;
    const onProgress = throttled(PROGRESS_INTERVAL_MS, (progress: MergeProgress) => {
      if (!signal.aborted && !this.outcome.peek()) this.progress.value = progress;
    });
    batch(() => {
      this.outcome.value = undefined;
      onProgress({ done: 0, total: inputs.length });
    });
    const going = new Set(chosen);
    const others = this.#open.peek().filter((file) => !going.has(file));
    const programs = files.programs.peek().map(({ report: { name, size } }) => ({ name, size }));
    const merging = engine.merge(inputs, options, {
      signal,
      onProgress,
      namesFrom: options.salvage ? others.map(({ input }) => input) : [],
      setAside: this.subject ? [] : [...programs, ...files.setAside.peek()],
    });
    // Checks would compete with the merge for the disk and the processor.
    checks.holdFor(merging);
    const outcome = await merging.then(
      ({ account, output }) => {
        const wentIn = chosen.filter((_, index) => account.inputs[index]?.kind);
        const madeFrom = new Set(wentIn.flatMap((file) => [...runsIn(file)]));
        return {
          account,
          output: output && {
            file: new File([output], outputName(chosen, options, account)),
            madeFrom,
          },
        };
      },
      (error) => ({ error }),
    );
    if (signal.aborted) return;
    batch(() => {
      this.outcome.value = outcome;
      this.#planOfOutcome.value = plan;
      this.progress.value = undefined;
    });
  }

  /** Ends a running merge, and leaves no outcome of it. */
  withdraw(): void {
    this.#run?.abort();
    this.progress.value = undefined;
  }
}
