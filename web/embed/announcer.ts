import { effect, untracked } from "@preact/signals";
import { asStored } from "../engine/stored-json.ts";
import { hex } from "../viewer/format.ts";
import type { Place } from "../viewer/state/coverage.ts";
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
  #announced: object[] = [];
  #announcedCoverage?: object;
  #announcedPlace?: Place;
  #wasEmpty = true;

  constructor(viewer: Viewer, target: EventTarget) {
    this.#viewer = viewer;
    this.#target = target;
  }

  /** Returns the function that stops it. */
  start(): () => void {
    const stops = [
      this.#watchFiles,
      this.#watchSelection,
      this.#watchCoverage,
      this.#watchSource,
    ].map((watch) => effect(watch.bind(this)));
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
    const { entries, programs, storedCoverage } = session.files;
    const files: object[] = [...entries.value, ...programs.value].flatMap(
      ({ report }) => report ?? [],
    );
    if (storedCoverage.value) files.push(storedCoverage.value);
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

  #watchCoverage(): void {
    const overview = this.#viewer.session.value.coverage.latest.value?.overview;
    if (!overview || overview === this.#announcedCoverage) return;
    this.#announcedCoverage = overview;
    const { diagnostics, totals, patch, baseline, filtered } = overview;
    this.#send("proflens-coverage", asStored({ diagnostics, totals, patch, baseline, filtered }));
  }

  #watchSource(): void {
    const place = this.#viewer.session.value.coverage.shownPlace.value;
    const before = this.#announcedPlace;
    this.#announcedPlace = place;
    if (place?.path !== before?.path || place?.line !== before?.line)
      this.#send("proflens-source", { path: place?.path ?? null, line: place?.line ?? null });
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
