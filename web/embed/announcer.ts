import { effect, untracked } from "@preact/signals";
import { asStored } from "../engine/stored-json.ts";
import type { FileReport, ProgramReport } from "../engine/types.ts";
import { hex } from "../viewer/format.ts";
import type { Session } from "../viewer/state/session.ts";
import type { Viewer } from "../viewer/state/viewer.ts";
import type { LoadDetail, ViewerEvents } from "./events.ts";

export function loadDetailOf({ files, checks }: Session): LoadDetail {
  return asStored({
    files: files.entries.peek().flatMap(({ report }) => report ?? []),
    programs: files.programs.peek().map(({ report }) => report),
    set_aside: files.setAside.peek(),
    ...(checks.together.peek() ?? { diagnostics: [] }),
  });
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
    const session = this.#viewer.session.value;
    if (!session.isSettled.value) return;
    const files = [...session.files.entries.value, ...session.files.programs.value].flatMap(
      ({ report }) => report ?? [],
    );
    const isKnown =
      files.length === this.#announced.length &&
      files.every((file, i) => file === this.#announced[i]);
    this.#announced = files;
    if (isKnown || files.length === 0) return;
    const detail = loadDetailOf(session);
    this.#send("proflens-load", detail);
    const diagnostics = [
      ...[...detail.files, ...detail.programs].flatMap(({ name, diagnostics }) =>
        diagnostics.map((found) => ({ ...found, file: name })),
      ),
      ...detail.diagnostics.map((found) => ({ ...found, file: null })),
    ];
    this.#send("proflens-diagnostics", { diagnostics });
  }

  #watchSelection(): (() => void) | undefined {
    const { files, openFile } = this.#viewer.session.value;
    const file = openFile.value;
    const id = file?.list.selectedId.value;
    const bytes = file?.selection.range.value ?? null;
    const entry = files.selected.peek();
    if (!file || !entry) return;
    const index = files.entries.peek().indexOf(entry);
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
          index,
          function: found && { ...asStored(found), hash: `0x${hex(found.hash, 16)}` },
          bytes,
        }),
      () => {}, // The function's own view says why it did not come.
    );
    return () => question.abort();
  }
}
