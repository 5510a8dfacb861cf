import { batch, computed, signal } from "@preact/signals";
import { comparisonOf } from "../../engine/documents.ts";
import type { Engine } from "../../engine/engine.ts";
import type { ChangeStatus, Layer } from "../../engine/types.ts";
import type { Entry, FileSet } from "./file-set.ts";

export interface ChangeQuery {
  filter: ChangeStatus | "";
  search: string;
  /** Without one, the view chooses by the figures. */
  sort?: "difference" | "loss";
}

/** What the user has asked about one pair of files. It ends with that pair. */
class Questions {
  readonly layer = signal<Layer | undefined>(undefined);
  readonly query = signal<ChangeQuery>({ filter: "", search: "" });
  /** The stored name of a function that the user came to see. */
  sought?: string;
}

/** Which two files are compared, and what the user has asked about them. */
export class Compare {
  readonly #engine: Engine;
  readonly #files: FileSet;
  /** By name, so that a file which is run again keeps its side. */
  readonly #chosen = signal<(string | undefined)[]>([]);

  readonly candidates = computed(() =>
    this.#files.entries.value.filter(({ input }) => input && "blob" in input),
  );
  /** The first two files, until the user chooses. */
  readonly pair = computed(() => {
    const all = this.candidates.value;
    const [chosenBase, chosenNext] = this.#chosen.value.map((name) =>
      all.find((file) => file.name === name),
    );
    const base = chosenBase ?? all.find((file) => file !== chosenNext);
    const next = chosenNext ?? all.find((file) => file !== base);
    return base && next && { base, next };
  });

  readonly #base = computed(() => this.pair.value?.base.input);
  readonly #next = computed(() => this.pair.value?.next.input);
  readonly #questions = computed(() => this.#base.value && this.#next.value && new Questions());
  readonly query = computed(() => (this.#questions.value ?? new Questions()).query.value);
  readonly comparison = computed(() => {
    const [base, next] = [this.#base.value, this.#next.value];
    return (
      base &&
      next &&
      comparisonOf(this.#engine, base, next, { layer: this.#questions.value?.layer.value })
    );
  });

  constructor(engine: Engine, files: FileSet) {
    this.#engine = engine;
    this.#files = files;
  }

  get sought(): string | undefined {
    return this.#questions.peek()?.sought;
  }

  choose(base: Entry["id"], next: Entry["id"]): void {
    const nameOf = (wanted: number) => this.candidates.peek().find(({ id }) => id === wanted)?.name;
    this.#chosen.value = [nameOf(base), nameOf(next)];
  }

  chooseLayer(layer: Layer): void {
    const questions = this.#questions.peek();
    if (questions) questions.layer.value = layer;
  }

  ask(change: Partial<ChangeQuery>, sought?: string): void {
    const questions = this.#questions.peek();
    if (!questions) return;
    questions.sought = sought;
    questions.query.value = { ...questions.query.peek(), ...change };
  }

  /** Sets up the comparison of one function of a file with the same in another. */
  seek(file: Entry, name: string, layer: Layer): void {
    const pair = this.pair.peek();
    batch(() => {
      if (pair && pair.base.id !== file.id && pair.next.id !== file.id)
        this.choose(pair.base.id, file.id);
      this.chooseLayer(layer);
      this.ask({ filter: "", search: name }, name);
    });
  }
}
