import { effect, untracked } from "@preact/signals";
import type { FileReport, ProgramReport } from "../engine/types.ts";
import type { Viewer } from "../viewer/state/viewer.ts";
import type { LoadDetail, ViewerEvents } from "./events.ts";

export function loadDetailOf({ files }: Viewer): LoadDetail {
  const together = files.together.value ?? { diagnostics: [] };
  const { files: others, notes } = files.setAside.value;
  return {
    files: files.entries.value.flatMap(({ report }) => report ?? []),
    programs: files.programs.value.map(({ report }) => report),
    set_aside: [...others],
    ...together,
    diagnostics: [...together.diagnostics, ...notes],
  };
}

/** Turns what happens in a viewer into events on its element. */
export class Announcer {
  readonly #viewer: Viewer;
  readonly #target: EventTarget;
  #announced: (FileReport | ProgramReport)[] = [];
  #wasEmpty = true;

  constructor(viewer: Viewer, target: EventTarget) {
    this.#viewer = viewer;
    this.#target = target;
  }

  /** Returns the function that stops it. */
  start(): () => void {
    const stops = [effect(() => this.#watchFiles()), effect(() => this.#watchSelection())];
    return () => {
      for (const stop of stops) stop();
    };
  }

  #send<Type extends keyof ViewerEvents>(type: Type, detail: ViewerEvents[Type]["detail"]): void {
    // Later, so that a listener can change the viewer.
    queueMicrotask(() =>
      this.#target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true })),
    );
  }

  #watchFiles(): void {
    const { state } = this.#viewer;
    if (state.value === "empty" && !this.#wasEmpty) this.#send("proflens-clear", null);
    if (state.value !== "busy") this.#wasEmpty = state.value === "empty";
    if (!this.#viewer.isSettled.value) return;
    const detail = loadDetailOf(this.#viewer);
    const files = [...detail.files, ...detail.programs];
    const isKnown =
      files.length === this.#announced.length &&
      files.every((file, i) => file === this.#announced[i]);
    this.#announced = files;
    if (isKnown || files.length === 0) return;
    this.#send("proflens-load", detail);
    const diagnostics = [
      ...files.flatMap(({ name, diagnostics }) =>
        diagnostics.map((found) => ({ ...found, file: name })),
      ),
      ...detail.diagnostics.map((found) => ({ ...found, file: null })),
    ];
    this.#send("proflens-diagnostics", { diagnostics });
  }

  #watchSelection(): (() => void) | undefined {
    const file = this.#viewer.openFile.value;
    const id = file?.list.selectedId.value;
    const bytes = file?.selection.range.value ?? null;
    const entry = this.#viewer.files.selected.peek();
    if (!file || !entry) return;
    const question = new AbortController();
    const detail =
      id === undefined
        ? Promise.resolve(null)
        : untracked(() => file.profile.functionDetail(id, question.signal));
    detail.then(
      (found) =>
        question.signal.aborted ||
        this.#send("proflens-select", {
          file: entry.name,
          index: entry.id,
          function: found,
          bytes,
        }),
      () => {}, // The function's own view says why it did not come.
    );
    return () => question.abort();
  }
}
