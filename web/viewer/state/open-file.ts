import { batch, signal } from "@preact/signals";
import type { FileBytes, Profile, Samples } from "../../engine/documents.ts";
import { bytesOf, profileOf, samplesOf } from "../../engine/documents.ts";
import type { Engine } from "../../engine/engine.ts";
import type { ByteRange, FunctionFilter, Input, Layer, SampleSortKey } from "../../engine/types.ts";
import { ByteSelection } from "./byte-selection.ts";
import { FunctionList } from "./function-list.ts";

export const TABS = ["functions", "explore", "values", "traces", "allocations", "bytes"] as const;
export type Tab = (typeof TABS)[number];

/** What the user has done with the selected file. It lasts as long as the file stays selected. */
export class OpenFile {
  readonly selection = new ByteSelection();
  /** The one that is explored, once the user has chosen. */
  readonly layer = signal<Layer | undefined>(undefined);
  /** The group that the treemap shows, and how many of its largest members it leaves out. */
  readonly zoom = signal({ group: 0, skipped: 0 });
  /** Set when something elsewhere on the page has led to the tab, until that has come into view. */
  readonly isAwaited = signal(false);
  readonly sampleQuery = signal({ search: "", sort: "total" as SampleSortKey, onlyHot: false });
  readonly sampledFunction = signal<number | undefined>(undefined);
  readonly profile: Profile;
  readonly samples: Samples;
  readonly bytes: FileBytes;
  readonly list: FunctionList;
  /** It belongs to the session, so that it stays when another file is selected. */
  readonly tab: { value: Tab };

  constructor(engine: Engine, input: Input, tab: { value: Tab }) {
    this.profile = profileOf(engine, input);
    this.samples = samplesOf(engine, input);
    this.bytes = bytesOf(engine, input);
    this.list = new FunctionList(this.profile);
    this.tab = tab;
  }

  showBytes(range: ByteRange): void {
    this.#visit("bytes", () => this.selection.select(range));
  }

  showFunction(id: number): void {
    this.#visit("functions", () => {
      this.list.prepare({ sort: "total", descending: true });
      this.list.selectedId.value = id;
    });
  }

  showSampledFunction(id: number): void {
    batch(() => {
      this.sampledFunction.value = id;
      this.tab.value = "functions";
    });
  }

  showFunctions(filter: FunctionFilter, layer?: Layer): void {
    this.#visit("functions", () =>
      this.list.prepare({ filter, layer, sort: "max", descending: true }),
    );
  }

  chooseLayer(layer: Layer): void {
    batch(() => {
      this.layer.value = layer;
      this.zoom.value = { group: 0, skipped: 0 };
    });
  }

  #visit(tab: Tab, prepare: () => void): void {
    batch(() => {
      prepare();
      this.tab.value = tab;
      this.isAwaited.value = true;
    });
  }
}
