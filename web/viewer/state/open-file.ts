import { batch, signal } from "@preact/signals";
import type { Engine, FileBytes, Profile } from "../../engine/engine.ts";
import type { ByteRange, Input } from "../../engine/types.ts";
import { ByteSelection } from "./byte-selection.ts";
import { FunctionList } from "./function-list.ts";

export type Tab = "functions" | "bytes";

/** What the user has done with the selected file. It lasts as long as the file stays selected. */
export class OpenFile {
  readonly tab = signal<Tab>("functions");
  readonly selection = new ByteSelection();
  /** Set when something elsewhere on the page has led to the tab, until that has come into view. */
  readonly isAwaited = signal(false);
  readonly profile: Profile;
  readonly bytes: FileBytes;
  readonly list: FunctionList;

  constructor(engine: Engine, input: Input) {
    this.profile = engine.profile(input);
    this.bytes = engine.bytes(input);
    this.list = new FunctionList(this.profile);
  }

  showBytes(range: ByteRange): void {
    batch(() => {
      this.selection.select(range);
      this.#visit("bytes");
    });
  }

  #visit(tab: Tab): void {
    this.tab.value = tab;
    this.isAwaited.value = true;
  }
}
