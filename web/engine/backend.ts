// The worker's side: each call that the client can make.
import { Core } from "./core.ts";
import { consume, type Feed, inputsOf } from "./feed.ts";
import { Lender } from "./lender.ts";
import { type Handle, OpenFiles } from "./open-files.ts";
import type { DownloadName, FileSubject, QueryName } from "./queries.ts";
import { readStarts } from "./reading.ts";
import type {
  Account,
  ExamineSettings,
  FileReport,
  Findings,
  Input,
  Limits,
  Links,
  Loan,
  MergeInput,
  MergeOptions,
  MergeResult,
  OpenedProgram,
  Role,
  SetAsideFile,
} from "./types.ts";

/**
 * Calls must not overlap: one that grew the memory would detach the view being filled. A call that
 * takes a `Feed` is a job, and frees nothing, since its backend ends with it.
 */
export class Backend {
  readonly #core: Core;
  readonly #limits: Limits;
  readonly #lender = new Lender();
  readonly #files: OpenFiles;
  readonly #containerOf = (start: Uint8Array) => this.#core.ask("container", {}, start);

  static async start(module: WebAssembly.Module): Promise<Backend> {
    return new Backend(await Core.start(module));
  }

  constructor(core: Core) {
    this.#core = core;
    this.#limits = core.ask("limits", {});
    this.#files = new OpenFiles(core, this.#limits, this.#lender);
    core.readLentFilesWith(this.#lender.read);
  }

  /** The client knows the types, which Comlink would lose. */
  async ask(name: QueryName, request: object, subject?: FileSubject<Handle>): Promise<unknown> {
    return this.#core.ask(name, {
      ...request,
      ...(subject && (await this.#files.select(subject))),
    });
  }

  async download(
    name: DownloadName,
    request: object,
    subject?: FileSubject<Handle>,
  ): Promise<Blob> {
    return this.#core.download(name, {
      ...request,
      ...(subject && (await this.#files.select(subject))),
    });
  }

  lend(inputs: Input[]): Promise<Loan[]> {
    return this.#lender.lend(inputs);
  }

  takeBack(loans: Loan[]): void {
    this.#lender.takeBack(loans);
  }

  async areArchives(inputs: Input[]): Promise<boolean[]> {
    return (await readStarts(inputs)).map((start) => !!start && !!this.#containerOf(start));
  }

  /** Gives what each archive holds. */
  async unpack(feed: Feed): Promise<Input[][]> {
    const { Unpacker } = await import("./archives/unpacker.ts");
    const contents = [];
    for await (const archive of inputsOf(feed))
      contents.push(await new Unpacker(this.#containerOf, this.#limits).unpack(archive));
    // The browser takes over a blob's bytes at its leisure, and this worker is about to end.
    await readStarts(contents.flat());
    return contents;
  }

  /** What each file is, by its name and its start. */
  async roles(inputs: Input[]): Promise<Role[]> {
    const starts = await readStarts(inputs, this.#limits.looked_at_bytes);
    return inputs.map(({ name, isFound }, index) =>
      this.#core.ask("role", { name, isFound }, starts[index] ?? new Uint8Array()),
    );
  }

  /** Null for one that cannot be read. */
  async openPrograms(files: Handle[]): Promise<(OpenedProgram | null)[]> {
    const programs = [];
    for (const file of files) {
      const outcome = await this.#files.openProgram(file);
      programs.push("report" in outcome ? outcome : null);
    }
    return programs;
  }

  check(file: Handle, settings: ExamineSettings): Promise<FileReport> {
    return this.#files.examine(file, settings);
  }

  checkAll(feed: Feed<Input, FileReport>, settings: ExamineSettings): Promise<void> {
    return consume(feed, async (input, stream) =>
      this.#core.ask("examine", { ...(await this.#files.deliver(input, stream)), ...settings }),
    );
  }

  async crossCheck(feed: Feed, areSeveral: boolean): Promise<Findings> {
    this.#core.ask("startCrossCheck", { areSeveral });
    await consume(feed, async (input, stream) => {
      this.#core.ask("addToCrossCheck", await this.#files.deliver(input, stream));
    });
    return this.#core.ask("finishCrossCheck", {});
  }

  async share(feed: Feed, llvm: string, site: string): Promise<Links> {
    this.#core.ask("startShare", { llvm, areSeveral: (await feed.total()) > 1 });
    await consume(feed, async (input, stream) => {
      this.#core.ask("addToShare", await this.#files.deliver(input, stream));
    });
    return this.#core.ask("finishShare", { site });
  }

  async merge(
    feed: Feed<MergeInput>,
    namesFrom: Feed,
    options: MergeOptions,
    setAside: SetAsideFile[],
    suspects: number[],
  ): Promise<MergeResult> {
    const core = this.#core;
    const refusal = core.ask("startMerge", options);
    if (refusal) return { account: refusal, output: null };
    core.ask("suspectEarlierMerges", { inputs: suspects });
    let account: Account | null = null;
    // The core starts again if some inputs turn out to be earlier merges of the others.
    while (!account) {
      await this.#feedMerge(feed, namesFrom);
      account = core.ask("finishMerge", { setAside });
    }
    return { account, output: account.output && core.download("mergeOutput", {}) };
  }

  async #feedMerge(feed: Feed<MergeInput>, namesFrom: Feed): Promise<void> {
    const core = this.#core;
    let left = await feed.total();
    await consume(feed, async (input, stream) => {
      const delivery = await this.#files.deliver(input, stream);
      core.ask("addToMerge", { ...delivery, weight: `${input.weight ?? 1}`, isLast: --left === 0 });
    });
    for await (const input of core.ask("lacksNames", {}) ? inputsOf(namesFrom) : []) {
      if (!(await this.#files.deliver(input)).failure) core.ask("borrowNames", {});
      if (!core.ask("lacksNames", {})) break;
    }
  }
}
