import { batch, computed, signal } from "@preact/signals";
import { Engine } from "../../engine/engine.ts";
import { inputFromUrl } from "../../engine/fetching.ts";
import { inputsFromDrop, inputsFromFiles } from "../../engine/inputs.ts";
import type { Reader } from "../../engine/types.ts";
import type { Sample } from "../sample.ts";
import type { Place } from "./coverage.ts";
import { type Collect, Session, type Surroundings } from "./session.ts";

/** What lasts as long as the element: the engine, the host's settings, and the current session. */
export class Viewer implements Surroundings {
  readonly #pendingCalls = signal(0);
  #hostReader = "";
  #hostView = "";
  #hostPlace?: Place;
  /** While the site's address shows something in the place of the user's own session. */
  #visit?: { own: Session; onEnd(): void };

  readonly engine = new Engine({
    onPending: (calls) => {
      this.#pendingCalls.value = calls;
    },
  });
  readonly readers = signal<Reader[]>([]);
  readonly site = signal<string | undefined>(undefined);
  readonly samples = signal<Sample[]>([]);
  readonly session = signal(new Session(this));

  readonly state = computed(() => {
    const { pendingDrops, files, shared, checks, mergeProgress } = this.session.value;
    if (pendingDrops.value > 0) return "busy";
    if (files.isEmpty.value) return shared.value ? "ready" : "empty";
    const working = checks.running.value || mergeProgress.value !== undefined;
    return working || this.#pendingCalls.value > 0 ? "busy" : "ready";
  });

  start(): void {
    this.#loadReaders();
    this.session.peek().checks.resume();
  }

  /** Frees the workers. The files are kept, so `start` can pick up again. */
  stop(): void {
    this.session.peek().cancel();
    this.engine.close();
  }

  /** The reader with which each session begins. */
  setHostReader(llvm: string): void {
    this.#hostReader = llvm;
    this.session.peek().checks.setReader(llvm);
  }

  /** The view with which each session begins. */
  setHostView(view: string): void {
    this.#hostView = view;
    this.session.peek().showView(view);
  }

  /** The source, and the line in it, with which the coverage of each session opens. */
  setHostPlace(place: Place | undefined): void {
    this.#hostPlace = place;
    this.session.peek().coverage.place.value = place;
  }

  clear(): void {
    this.replace(() => {});
  }

  startOver(): void {
    this.replace((session) => {
      session.hasLostFocus.value = true;
    });
  }

  /** Begins a session. It is filled at once, so the viewer is never seen empty in between. */
  replace<T>(fill: (session: Session) => T): T {
    return batch(() => {
      const session = new Session(this);
      session.checks.llvm.value = this.#hostReader;
      session.showView(this.#hostView);
      session.coverage.place.value = this.#hostPlace;
      this.#switchTo(session);
      return fill(session);
    });
  }

  /** Like `replace`, but `leave` brings the user's session back. Resolves when the visit is over. */
  visit(fill: (session: Session) => void): Promise<void> {
    const own = this.#visit?.own ?? this.session.peek();
    this.replace(fill);
    return new Promise((onEnd) => {
      this.#visit = { own, onEnd };
    });
  }

  leave(): void {
    const own = this.#visit?.own;
    if (!own) return;
    batch(() => {
      this.#switchTo(own);
      own.checks.resume();
    });
  }

  /** Whether there are files that the user would miss, in view or behind a visit. */
  hasOwnFiles(): boolean {
    const { files, isSample } = this.#visit?.own ?? this.session.peek();
    return !files.isEmpty.peek() && !isSample;
  }

  openFiles(files: Iterable<File>): Promise<void> {
    return this.add(async () => inputsFromFiles(files));
  }

  openDrop(transfer: DataTransfer): Promise<void> {
    return this.add((signal) => inputsFromDrop(transfer, signal));
  }

  openSample({ url, llvm }: Sample): Promise<void> {
    return this.replace((session) => {
      session.isSample = true;
      if (llvm) session.checks.llvm.value = llvm;
      return session.add(async (signal) => [await inputFromUrl(url, signal)]);
    });
  }

  openLink(link: string): Promise<void> {
    return this.replace((session) => session.showLink(link));
  }

  /** Adds to the user's own files, for which a sample and a link make way. */
  add(collect: Collect): Promise<void> {
    const { pickedReader, files } = this.session.peek();
    return batch(() => {
      if (files.isEmpty.peek()) this.leave();
      this.#endVisit();
      const { isSample, shared } = this.session.peek();
      if (isSample || shared.peek()) this.clear();
      const session = this.session.peek();
      if (pickedReader !== undefined) session.pickReader(pickedReader);
      this.#loadReaders();
      return session.add(collect);
    });
  }

  #switchTo(session: Session): void {
    this.#endVisit();
    this.stop();
    this.session.value = session;
    this.#loadReaders();
  }

  #endVisit(): void {
    this.#visit?.onEnd();
    this.#visit = undefined;
  }

  /** Asked again with each drop, in case an attempt was cancelled or failed. */
  async #loadReaders(): Promise<void> {
    if (this.readers.peek().length > 0) return;
    try {
      this.readers.value = await this.engine.ask("consumers", {});
    } catch (error) {
      this.session.peek().fail(error);
    }
  }
}
