import { batch, computed, signal } from "@preact/signals";
import { Engine } from "../../engine/engine.ts";
import { abortable, isCancellation, messageOf } from "../../engine/errors.ts";
import { inputFromUrl } from "../../engine/fetching.ts";
import { inputsFromDrop, inputsFromFiles } from "../../engine/inputs.ts";
import { readerNamed, unknownReader } from "../../engine/readers.ts";
import type {
  FunctionRow,
  HostFailure,
  Input,
  MergeOptions,
  OpenedLink,
  Reader,
} from "../../engine/types.ts";
import { quantity } from "../format.ts";
import type { Sample } from "../sample.ts";
import { Compare } from "./compare.ts";
import { type Entry, FileSet } from "./file-set.ts";
import { Merge } from "./merge.ts";
import { OpenFile, type Tab } from "./open-file.ts";

export type Mode = "inspect" | "compare" | "merge";

/** Gathers the inputs of one drop, pick or load. */
export type Collect = (signal: AbortSignal) => Promise<Input[]>;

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
  readonly compare = new Compare(this.engine, this.files);
  readonly mode = signal<Mode>("inspect");
  readonly tab = signal<Tab>("functions");
  /** A report from a link, which is shown while no file is open. */
  readonly shared = signal<OpenedLink | undefined>(undefined);
  readonly samples = signal<Sample[]>([]);
  /** The address of a proflens site. Without one, there is no sharing and no link to the manual. */
  readonly site = signal<string | undefined>(undefined);
  /** Trouble that belongs to no file. */
  readonly notice = signal("");
  /** Rises whenever files begin to be added or are cleared. */
  readonly intakes = signal(0);

  /** Set once several files arrive together, before they are listed. */
  readonly isMergeLikely = signal(false);

  /** Only a host can choose a reader that is not on the list. */
  readonly readerFault = computed(() => {
    const [name, readers] = [this.files.llvm.value, this.readers.value];
    return name && readers.length > 0 && !readerNamed(readers, name) ? unknownReader(name) : "";
  });

  readonly #selectedInput = computed(() => this.files.selected.value?.input);
  readonly openFile = computed(() => {
    const input = this.#selectedInput.value;
    return input && "blob" in input ? new OpenFile(this.engine, input, this.tab) : undefined;
  });

  /** Whether every file that was opened has its report, and they have been checked together. */
  readonly isSettled = computed(
    () =>
      this.#pendingDrops.value === 0 &&
      !this.files.checking.value &&
      this.files.tally.value.unchecked === 0,
  );

  readonly state = computed(() => {
    if (this.#pendingDrops.value > 0) return "busy";
    if (this.files.isEmpty.value) return this.shared.value ? "ready" : "empty";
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
    this.stop();
    batch(() => {
      this.notice.value = "";
      this.mode.value = "inspect";
      this.files.clear();
      this.merge.clear();
      this.compare.clear();
      this.shared.value = undefined;
      this.intakes.value++;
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

  compareFunction(entry: Entry, { name, context_sensitive }: FunctionRow): void {
    batch(() => {
      this.compare.seek(entry, name, context_sensitive ? "context-sensitive" : "plain");
      this.mode.value = "compare";
    });
  }

  /** Lists a merge's output. It is no input at first: that would count every run twice. */
  inspectOutput(output: File): void {
    batch(() => {
      this.merge.addUnchosen({ name: output.name, blob: output });
      this.mode.value = "inspect";
    });
  }

  openFiles(files: Iterable<File>): Promise<void> {
    return this.open(async () => inputsFromFiles(files));
  }

  openDrop(transfer: DataTransfer): Promise<void> {
    return this.open((signal) => inputsFromDrop(transfer, signal));
  }

  openSample({ url, llvm }: Sample): Promise<void> {
    if (llvm) this.files.setReader(llvm);
    return this.open(async (signal) => [await inputFromUrl(url, signal)]);
  }

  /** Adds files. Resolves once they are listed. */
  open(collect: Collect): Promise<void> {
    this.intakes.value++;
    return this.#take(async (signal) => {
      const collected = await collect(signal);
      if (collected.length > 1) this.isMergeLikely.value = true;
      this.#loadReaders();
      const { files: most } = await this.engine.ask("limits", {});
      const { inputs, programs, setAside } =
        collected.length > most
          ? { inputs: collected, programs: [], setAside: [] }
          : await this.engine.gather(collected, signal, { opensPrograms: true });
      const entries = await this.#entriesFor(
        inputs,
        programs.length > 0 ? 0 : setAside.length,
        most,
      );
      const aside = [...this.files.setAside.peek().files, ...setAside];
      const notes = await this.engine.aboutSetAside(aside, true);
      signal.throwIfAborted();
      batch(() => {
        this.files.setAside.value = { files: aside, notes };
        this.files.addPrograms(programs);
        if (entries.length > 0) this.files.add(entries);
        else if (programs.length + setAside.length === 0)
          this.notice.value = "There were no files in that.";
      });
    });
  }

  /** A drop with too many files, or a first one with nothing to show, is one entry that says so. */
  async #entriesFor(inputs: Input[], others: number, most: number): Promise<Omit<Entry, "id">[]> {
    const refusal = async (kind: HostFailure, amount: number) => {
      const name = quantity(amount, "file");
      return [{ name, report: await this.engine.hostFailure(name, 0, { kind, amount }) }];
    };
    if (inputs.length > most) return refusal("too-many-files", inputs.length);
    if (inputs.length === 0 && others > 0 && this.files.isEmpty.peek())
      return refusal("no-profile-found", others);
    return inputs.map((input) => ({ name: input.name, input }));
  }

  /** Closes the files, and shows the report in a link. */
  openLink(link: string): Promise<void> {
    this.clear();
    return this.#take(async (signal) => {
      this.shared.value = await this.engine.ask("openLink", { link }, undefined, signal);
    });
  }

  async #take(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.#intake;
    batch(() => {
      this.notice.value = "";
      this.#pendingDrops.value++;
    });
    try {
      await abortable(work(signal), signal);
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#pendingDrops.value--;
    }
  }

  /** Asked again with each drop, in case the first attempt was cancelled or failed. */
  async #loadReaders(): Promise<void> {
    if (this.readers.peek().length > 0) return;
    try {
      this.readers.value = await this.engine.ask("consumers", {});
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    if (!isCancellation(error)) this.notice.value = `Something did not load: ${messageOf(error)}`;
  }
}
