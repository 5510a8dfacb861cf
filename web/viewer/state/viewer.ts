import { batch, computed, signal } from "@preact/signals";
import { Engine } from "../../engine/engine.ts";
import { inputFromUrl } from "../../engine/fetching.ts";
import { inputsFromDrop, inputsFromFiles } from "../../engine/inputs.ts";
import type { Reader } from "../../engine/types.ts";
import type { Sample } from "../sample.ts";
import { type Collect, Session, type Surroundings } from "./session.ts";

/** What lasts as long as the element: the engine, the host's settings, and the current session. */
export class Viewer implements Surroundings {
  readonly #pendingCalls = signal(0);
  #hostReader = "";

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

  clear(): void {
    this.replace(() => {});
  }

  /** Begins a session. It is filled at once, so the viewer is never seen empty in between. */
  replace<T>(fill: (session: Session) => T): T {
    return batch(() => {
      this.stop();
      const session = new Session(this);
      this.session.value = session;
      session.checks.llvm.value = this.#hostReader;
      this.#loadReaders();
      return fill(session);
    });
  }

  openFiles(files: Iterable<File>): Promise<void> {
    return this.#add(async () => inputsFromFiles(files));
  }

  openDrop(transfer: DataTransfer): Promise<void> {
    return this.#add((signal) => inputsFromDrop(transfer, signal));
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

  #add(collect: Collect): Promise<void> {
    const current = this.session.peek();
    if (current.isSample || current.shared.peek())
      return this.replace((session) => session.add(collect));
    this.#loadReaders();
    return current.add(collect);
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
