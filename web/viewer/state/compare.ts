import { batch, computed, signal } from "@preact/signals";
import { comparisonOf } from "../../engine/documents.ts";
import type { Engine } from "../../engine/engine.ts";
import type { ChangeStatus, Layer } from "../../engine/types.ts";
import type { Entry, FileSet } from "./file-set.ts";

export interface ChangeQuery {
  filter: ChangeStatus | "";
  search: string;
  sort: "difference" | "loss";
}

const ALL_CHANGES: ChangeQuery = { filter: "", search: "", sort: "difference" };

/** Which two files are compared, and what the user has asked about them. */
export class Compare {
  readonly layer = signal<Layer | undefined>(undefined);
  readonly query = signal(ALL_CHANGES);
  /** The stored name of a function that the user came to see. */
  readonly sought = signal<string | undefined>(undefined);

  readonly #engine: Engine;
  readonly #files: FileSet;
  readonly #chosen = signal<number[]>([]);

  readonly candidates = computed(() =>
    this.#files.entries.value.filter(({ input }) => input && "blob" in input),
  );
  /** The first two files, until the user chooses. */
  readonly pair = computed(() => {
    const all = this.candidates.value;
    const [base, next] = [0, 1].map(
      (side) => all.find(({ id }) => id === this.#chosen.value[side]) ?? all[side],
    );
    return base && next && { base, next };
  });

  readonly #base = computed(() => this.pair.value?.base.input);
  readonly #next = computed(() => this.pair.value?.next.input);
  readonly comparison = computed(() => {
    const [base, next] = [this.#base.value, this.#next.value];
    return base && next && comparisonOf(this.#engine, base, next, { layer: this.layer.value });
  });

  constructor(engine: Engine, files: FileSet) {
    this.#engine = engine;
    this.#files = files;
  }

  choose(base: Entry["id"], next: Entry["id"]): void {
    batch(() => {
      this.#chosen.value = [base, next];
      this.layer.value = undefined;
    });
  }

  ask(change: Partial<ChangeQuery>): void {
    batch(() => {
      this.query.value = { ...this.query.value, ...change };
      this.sought.value = undefined;
    });
  }

  /** Sets up the comparison of one function of a file with the same in another. */
  seek(file: Entry, name: string, layer: Layer): void {
    const pair = this.pair.value;
    batch(() => {
      if (pair && pair.base.id !== file.id && pair.next.id !== file.id)
        this.choose(pair.base.id, file.id);
      this.layer.value = layer;
      this.query.value = { ...ALL_CHANGES, search: name };
      this.sought.value = name;
    });
  }

  clear(): void {
    this.#chosen.value = [];
    this.layer.value = undefined;
    this.ask(ALL_CHANGES);
  }
}
