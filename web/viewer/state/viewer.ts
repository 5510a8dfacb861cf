import { batch, computed, signal } from "@preact/signals";
import { Engine } from "../../engine/engine.ts";
import { abortable, isCancellation, messageOf } from "../../engine/errors.ts";
import { inputsFromDrop, inputsFromFiles } from "../../engine/inputs.ts";
import type { MergeOptions } from "../../engine/merge-types.ts";
import type { Input, Reader } from "../../engine/types.ts";
import { quantity } from "../format.ts";
import { type Entry, FileSet } from "./file-set.ts";
import { Merge } from "./merge.ts";
import { OpenFile } from "./open-file.ts";

export interface Sample {
  label: string;
  description: string;
  url: string;
  /** The reader to choose along with it. */
  llvm?: string;
}

/** All the state of one viewer, and what a user can do to it. */
export class Viewer {
  readonly #pendingCalls = signal(0);
  readonly #pendingDrops = signal(0);
  #intake = new AbortController();

  readonly engine = new Engine({
    onPending: (calls) => {
      this.#pendingCalls.value = calls;
    },
  });
  readonly files = new FileSet(this.engine, (error) => this.#fail(error));
  readonly readers = signal<Reader[]>([]);
  readonly merge = new Merge(this.engine, this.files, this.readers);
  readonly mode = signal<"inspect" | "merge">("inspect");
  readonly samples = signal<Sample[]>([]);
  /** The address of the manual's folder. Without one, diagnostics have no link. */
  readonly manual = signal<string | undefined>(undefined);
  /** Trouble that belongs to no file. */
  readonly notice = signal("");

  readonly #selectedInput = computed(() => this.files.selected.value?.input);
  readonly openFile = computed(() => {
    const input = this.#selectedInput.value;
    return input && "blob" in input ? new OpenFile(this.engine, input) : undefined;
  });

  readonly state = computed(() => {
    if (this.#pendingDrops.value > 0) return "busy";
    if (this.files.entries.value.length === 0) return "empty";
    const working = this.files.checking.value || this.merge.progress.value !== undefined;
    return working || this.#pendingCalls.value > 0 ? "busy" : "ready";
  });

  start(): void {
    this.#loadReaders();
    this.files.resume();
  }

  /** Frees the worker. The files are kept, so `start` can pick up again. */
  stop(): void {
    this.cancel();
    this.engine.close();
  }

  cancel(): void {
    this.#intake.abort();
    this.#intake = new AbortController();
    this.files.stop();
    this.engine.cancel();
  }

  resume(): void {
    this.notice.value = "";
    this.start();
  }

  clear(): void {
    this.cancel();
    batch(() => {
      this.notice.value = "";
      this.mode.value = "inspect";
      this.files.clear();
      this.merge.clear();
    });
  }

  /** Opens the merge form with this file as its only input. */
  convert(entry: Entry, options: MergeOptions = {}): void {
    batch(() => {
      this.merge.chooseOnly(entry);
      this.merge.setOptions(options);
      this.mode.value = "merge";
    });
  }

  /** Recovers what it can of one file. The other open files lend it their names. */
  salvage(entry: Entry): void {
    this.convert(entry, { salvage: true });
    this.merge.run();
  }

  /** Lists a merge's output. It is no input at first: that would count every run twice. */
  inspectOutput(output: File): void {
    batch(() => {
      this.merge.addUnchosen({ name: output.name, blob: output });
      this.mode.value = "inspect";
    });
  }

  openFiles(files: Iterable<File>): Promise<void> {
    return this.#take(async () => inputsFromFiles(files));
  }

  openDrop(transfer: DataTransfer): Promise<void> {
    return this.#take((signal) => inputsFromDrop(transfer, signal));
  }

  openSample({ url, llvm }: Sample): Promise<void> {
    return this.#take(async (signal) => {
      const response = await fetch(url, { signal });
      if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
      const blob = await response.blob();
      if (llvm) this.files.setReader(llvm);
      return [{ name: url.slice(url.lastIndexOf("/") + 1), blob }];
    });
  }

  async #take(collect: (signal: AbortSignal) => Promise<Input[]>): Promise<void> {
    const { signal } = this.#intake;
    batch(() => {
      this.notice.value = "";
      this.#pendingDrops.value++;
    });
    try {
      await this.#add(await abortable(collect(signal), signal));
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#pendingDrops.value--;
    }
  }

  async #add(inputs: Input[]): Promise<void> {
    if (inputs.length === 0) {
      this.notice.value = "There were no files in that.";
      return;
    }
    this.#loadReaders();
    if (inputs.length <= (await this.engine.limits()).files) {
      this.files.add(inputs.map((input) => ({ name: input.name, input })));
      return;
    }
    const name = quantity(inputs.length, "file");
    const report = await this.engine.hostFailure(name, inputs.length, "too-many-files");
    this.files.add([{ name, report }]);
  }

  /** Asked again with each drop, in case the first attempt was cancelled or failed. */
  async #loadReaders(): Promise<void> {
    if (this.readers.peek().length > 0) return;
    try {
      this.readers.value = await this.engine.readers();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    if (!isCancellation(error)) this.notice.value = `Something did not load: ${messageOf(error)}`;
  }
}
