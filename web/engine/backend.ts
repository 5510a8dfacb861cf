// The worker's side, and the only code that touches the wasm module.
import type { CrossCheckJob, MainModule, MergeJob, Session } from "#core";
import {
  decodeAccount,
  decodeCounters,
  decodeDetail,
  decodePage,
  decodeReport,
  decodeValueSites,
} from "./decode.ts";
import { messageOf } from "./errors.ts";
import type { MergeInput, MergeOptions, MergeResult } from "./merge-types.ts";
import { readBatch, sizeOf, streamInto } from "./reading.ts";
import type {
  ByteMap,
  ByteRange,
  ByteWindow,
  Explanation,
  FileReport,
  Findings,
  HostFailure,
  Input,
  Limits,
  Query,
  Range,
  Reader,
} from "./types.ts";

/** Every call names its file, so a new worker can carry on where a lost one stopped. */
export type Handle = Input & { id: number };

interface Slot {
  session: Session;
  /** The handle whose file is open in the session. */
  holds?: number;
}

/** A file above this size gets the whole of wasm's memory to itself. */
const SHARED_MEMORY_FILE_BYTES = 128 << 20;

function jobIn<Job>(jobs: Map<number, Job>, id: number): Job {
  const job = jobs.get(id);
  if (!job) throw new Error("the worker that held the work was replaced");
  return job;
}

/** Calls must not overlap: one that grew the memory would detach the view being filled. */
export class Backend {
  readonly #core: MainModule;
  readonly #limits: Limits;
  readonly #merges = new Map<number, MergeJob>();
  readonly #crossChecks = new Map<number, CrossCheckJob>();
  // Two sessions, so that checking other files does not close the profile being looked at.
  #checked: Slot;
  #viewed: Slot;

  constructor(core: MainModule) {
    this.#core = core;
    this.#limits = JSON.parse(core.limits());
    this.#checked = { session: new core.Session() };
    this.#viewed = { session: new core.Session() };
  }

  readers(): Reader[] {
    return JSON.parse(this.#core.readers());
  }

  limits(): Limits {
    return this.#limits;
  }

  explain(code: string): Explanation {
    return JSON.parse(this.#core.explain(code));
  }

  hostFailure(name: string, size: number, kind: HostFailure, detail = ""): FileReport {
    return decodeReport(this.#core.hostFailure(name, size, kind, detail));
  }

  /** Reports on the first of the files, and on as many more as are soon done. */
  async checkSome(files: Handle[], llvm: string): Promise<FileReport[]> {
    const reports: FileReport[] = [];
    for (const [file, content] of await readBatch(files)) {
      reports.push(await this.#check(file, llvm, content));
    }
    return reports;
  }

  /** False if the options are invalid: `finishMerge` then says why. */
  startMerge(id: number, options: MergeOptions): boolean {
    const job = new this.#core.MergeJob(options);
    this.#merges.set(id, job);
    return job.takesInputs();
  }

  /** Takes the first of the inputs, and as many more as are soon done. `left` counts all to come. */
  async mergeSome(id: number, inputs: MergeInput[], left: number): Promise<number> {
    const job = jobIn(this.#merges, id);
    let taken = 0;
    for (const [input, content] of await readBatch(inputs)) {
      const failure = await this.#load(job, input, content);
      taken++;
      if (failure) job.reject(input.name, sizeOf(input), failure.kind, failure.detail ?? "");
      else job.add(input.name, String(input.weight ?? 1), taken === left);
    }
    return taken;
  }

  /** Returns how many of the files need not be offered again. */
  async lendNames(id: number, files: Input[]): Promise<number> {
    const job = jobIn(this.#merges, id);
    const [first] = files;
    if (!first || !job.lacksNames()) return Number.POSITIVE_INFINITY;
    if (!(await this.#load(job, first))) job.borrowNames();
    return 1;
  }

  finishMerge(id: number): MergeResult {
    const job = jobIn(this.#merges, id);
    const account = decodeAccount(job.finish());
    const chunks: BlobPart[] = [];
    job.write((chunk) => chunks.push(chunk.slice()));
    return { account, output: account.output && new Blob(chunks) };
  }

  startCrossCheck(id: number): void {
    this.#crossChecks.set(id, new this.#core.CrossCheckJob());
  }

  async crossCheckSome(id: number, inputs: Input[]): Promise<number> {
    const job = jobIn(this.#crossChecks, id);
    const batch = await readBatch(inputs);
    for (const [input, content] of batch) {
      if (!(await this.#load(job, input, content))) job.add(input.name);
    }
    return batch.length;
  }

  finishCrossCheck(id: number): Findings {
    return JSON.parse(jobIn(this.#crossChecks, id).finish());
  }

  dropJob(id: number): void {
    for (const jobs of [this.#merges, this.#crossChecks]) {
      jobs.get(id)?.delete();
      jobs.delete(id);
    }
  }

  async functions(file: Handle, { search, sort, descending }: Query, { first, count }: Range) {
    const session = await this.#view(file);
    return decodePage(session.functions(search, sort, descending, first, count));
  }

  async functionDetail(file: Handle, id: number) {
    return decodeDetail((await this.#view(file)).functionDetail(id));
  }

  async counters(file: Handle, id: number, { first, count }: Range) {
    return decodeCounters((await this.#view(file)).counters(id, first, count));
  }

  async bitmap(file: Handle, id: number, { first, count }: Range): Promise<number[]> {
    return JSON.parse((await this.#view(file)).bitmap(id, first, count));
  }

  async valueSites(file: Handle, id: number, { first, count }: Range) {
    return decodeValueSites((await this.#view(file)).valueSites(id, first, count));
  }

  async byteMap(file: Handle): Promise<ByteMap> {
    return JSON.parse((await this.#view(file)).byteMap());
  }

  async byteWindow(file: Handle, { offset, length }: ByteRange): Promise<ByteWindow> {
    return JSON.parse((await this.#view(file)).byteWindow(offset, length));
  }

  async #check(file: Handle, llvm: string, content?: Uint8Array): Promise<FileReport> {
    const { id, name } = file;
    const slot = this.#checked;
    slot.holds = undefined;
    const failure = await this.#load(slot.session, file, content);
    if (failure) return this.hostFailure(name, sizeOf(file), failure.kind, failure.detail);
    const report = decodeReport(slot.session.open(name, llvm));
    slot.holds = id;
    return report;
  }

  /** Puts an input's bytes where `owner` wants them. `content` is those bytes, if already read. */
  async #load(
    owner: Pick<Session, "reserve">,
    input: Input,
    content?: Uint8Array,
  ): Promise<{ kind: HostFailure; detail?: string } | undefined> {
    if (!("blob" in input)) return { kind: "unreadable", detail: input.unreadable };
    const { size } = input.blob;
    if (size > this.#limits.file_bytes) return { kind: "too-large" };
    if (size > SHARED_MEMORY_FILE_BYTES) {
      for (const slot of [this.#viewed, this.#checked]) {
        if (slot.session !== owner) this.#empty(slot);
      }
    }
    const buffer: Uint8Array | null = owner.reserve(size);
    if (!buffer) return { kind: "out-of-memory" };
    try {
      if (content) buffer.set(content);
      else await streamInto(buffer, input.blob);
    } catch (error) {
      return { kind: "unreadable", detail: messageOf(error) };
    }
  }

  #empty(slot: Slot): void {
    slot.session.delete();
    slot.session = new this.#core.Session();
    slot.holds = undefined;
  }

  async #view(file: Handle): Promise<Session> {
    if (this.#viewed.holds === file.id) return this.#viewed.session;
    if (this.#checked.holds !== file.id) {
      const { diagnostics } = await this.#check(file, "");
      // It has changed on disk since it was checked, or memory has run short.
      if (this.#checked.holds !== file.id) throw new Error(diagnostics[0]?.message);
    }
    [this.#viewed, this.#checked] = [this.#checked, this.#viewed];
    return this.#viewed.session;
  }
}
