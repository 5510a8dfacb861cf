// The worker's side: each call that the client can make. Only this and OpenFiles touch the wasm module.
import type { CrossCheckJob, ListingRequest, MainModule, MergeJob, ShareJob } from "#core";
import type { ComparisonTable, ExportFormat, Layer, ProfileTable } from "./analysis-types.ts";
import { batchLength, CHECK_BATCH_BYTES, sizeOf } from "./batches.ts";
import {
  decodeCounters,
  decodeDetail,
  decodeOverview,
  decodePage,
  decodeTable,
  decodeTreemap,
  decodeValueSites,
  decodeVerdict,
} from "./decode.ts";
import type { Links, OpenedLink } from "./link-types.ts";
import type { MergeInput, MergeOptions } from "./merge-types.ts";
import { type Handle, OpenFiles, type Pair } from "./open-files.ts";
import { ReadQueue, readStarts } from "./reading.ts";
import type {
  ByteMap,
  ByteRange,
  ByteWindow,
  Diagnostic,
  Explanation,
  Failure,
  FileReport,
  Findings,
  Input,
  Limits,
  Query,
  Range,
  Reader,
  SetAsideFile,
} from "./types.ts";

/** Work on many files, which outlasts one call. */
type Job = MergeJob | CrossCheckJob | ShareJob;

interface OpenJob<Kind extends Job = Job> {
  job: Kind;
  queue: ReadQueue<MergeInput>;
}

const NO_REQUEST = {
  layer: "",
  kind: "",
  search: "",
  sort: "",
  descending: false,
  filter: "",
  subject: 0,
};

function requestFor(table: ProfileTable | ComparisonTable): ListingRequest {
  const given = Object.entries(table).filter(([, value]) => value !== undefined);
  return { ...NO_REQUEST, ...Object.fromEntries(given), table: table.table };
}

/**
 * Collects what the core writes. Each chunk is a view of its memory, and lasts only for the call.
 * Copying it straight into a blob spares a second copy of the whole.
 */
function blobOf(write: (receive: (chunk: Uint8Array) => void) => void): Blob {
  const chunks: Blob[] = [];
  write((chunk) => chunks.push(new Blob([chunk as Uint8Array<ArrayBuffer>])));
  return new Blob(chunks);
}

/** Calls must not overlap: one that grew the memory would detach the view being filled. */
export class Backend {
  readonly #core: MainModule;
  readonly #limits: Limits;
  readonly #files: OpenFiles;
  readonly #jobs = new Map<number, OpenJob>();
  #checking?: ReadQueue<Handle>;

  constructor(core: MainModule) {
    this.#core = core;
    this.#limits = JSON.parse(core.limits());
    this.#files = new OpenFiles(core, this.#limits);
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

  hostFailure(name: string, size: number, failure: Failure): FileReport {
    return this.#files.failureReport(name, size, failure);
  }

  openLink(link: string): OpenedLink {
    return JSON.parse(this.#core.openLink(link));
  }

  closeFiles(): void {
    this.#files.closeAll();
  }

  /** For each input that is an archive, what it holds. For any other, null. */
  async unpack(inputs: Input[]): Promise<(Input[] | null)[]> {
    const containerOf = (start: Uint8Array) => this.#core.containerOf(start);
    const starts = await readStarts(inputs);
    const contents = [];
    for (const [index, input] of inputs.entries()) {
      const start = starts[index];
      if (!start || !containerOf(start)) {
        contents.push(null);
        continue;
      }
      const { Unpacker } = await import("./archives/unpacker.ts");
      contents.push(await new Unpacker(containerOf, this.#limits).unpack(input));
    }
    return contents;
  }

  /** For each of these found files, whether it is set aside. */
  async areSetAside(inputs: Input[]): Promise<boolean[]> {
    const starts = await readStarts(inputs, this.#limits.looked_at_bytes);
    return inputs.map(({ name }, index) => this.#core.isSetAside(name, starts[index] ?? ""));
  }

  aboutSetAside(names: string[], hasInputs: boolean): Diagnostic | null {
    return JSON.parse(this.#core.aboutSetAside(names, hasInputs));
  }

  /** Reports on the first of the files, and on as many more as are soon done. */
  async checkSome(files: Handle[], llvm: string, areAmongOthers = false): Promise<FileReport[]> {
    const reports: FileReport[] = [];
    this.#checking = new ReadQueue(this.#limits.file_bytes);
    this.#checking.add(files.slice(0, batchLength(files.map(sizeOf), CHECK_BATCH_BYTES)));
    for (const [file, read] of this.#checking.drain()) {
      reports.push(await this.#files.check(file, llvm, areAmongOthers, read));
    }
    return reports;
  }

  /** May overlap a check, whose reports are then of no use. */
  stopCheck(): void {
    this.#checking?.end();
  }

  /** False if the options are invalid: `finishMerge` then says why. */
  startMerge(id: number, options: MergeOptions): boolean {
    const job = new this.#core.MergeJob(options);
    this.#open(id, job);
    return job.takesInputs();
  }

  startCrossCheck(id: number, areSeveral: boolean): void {
    this.#open(id, new this.#core.CrossCheckJob(areSeveral));
  }

  startShare(id: number, llvm: string, areSeveral: boolean): void {
    this.#open(id, new this.#core.ShareJob(llvm, areSeveral));
  }

  /** Queues `more`, and takes as many inputs as are soon done. `left` counts all to come. */
  async feedJob(id: number, more: MergeInput[], left: number): Promise<number> {
    const { job, queue } = this.#job(id);
    let taken = 0;
    for (const [input, read] of queue.advance(more)) {
      const failure = await this.#files.load(job, input, read);
      taken++;
      if (failure) {
        const { kind, amount = sizeOf(input), detail = "" } = failure;
        if ("reject" in job) job.reject(input.name, sizeOf(input), kind, amount, detail);
      } else if ("write" in job) {
        job.add(input.name, String(input.weight ?? 1), taken === left);
      } else {
        job.add(input.name);
      }
    }
    return taken;
  }

  /** Returns how many of the files need not be offered again. */
  async lendNames(id: number, [first]: Input[]): Promise<number> {
    const { job } = this.#job<MergeJob>(id);
    if (!first || !job.lacksNames()) return Number.POSITIVE_INFINITY;
    if (!(await this.#files.load(job, first))) job.borrowNames();
    return 1;
  }

  /** The account stays text, which is quicker to post. If the merge failed, the output is empty. */
  finishMerge(
    id: number,
    setAside: readonly SetAsideFile[] = [],
  ): { account: string; output: Blob } {
    const { job } = this.#job<MergeJob>(id);
    for (const { name, size } of setAside) job.setAside(name, size);
    return { account: job.finish(), output: blobOf((receive) => job.write(receive)) };
  }

  finishCrossCheck(id: number): Findings {
    return JSON.parse(this.#job<CrossCheckJob>(id).job.finish());
  }

  finishShare(id: number, site: string): Links {
    return JSON.parse(this.#job<ShareJob>(id).job.finish(site));
  }

  dropJob(id: number): void {
    const open = this.#jobs.get(id);
    open?.queue.end();
    open?.job.delete();
    this.#jobs.delete(id);
  }

  async verdict(pair: Pair) {
    return decodeVerdict((await this.#files.compare(pair)).verdict as string);
  }

  async page(
    source: Handle | Pair,
    table: ProfileTable | ComparisonTable,
    { first, count }: Range,
  ) {
    return decodeTable((await this.#owner(source)).listing(requestFor(table), first, count));
  }

  async export(source: Handle | Pair, table: ProfileTable | ComparisonTable, format: ExportFormat) {
    const owner = await this.#owner(source);
    return blobOf((receive) => owner.exportListing(requestFor(table), format === "csv", receive));
  }

  async functions(file: Handle, query: Query, { first, count }: Range) {
    const session = await this.#files.view(file);
    return decodePage(session.listing(requestFor({ table: "functions", ...query }), first, count));
  }

  async functionDetail(file: Handle, id: number) {
    return decodeDetail((await this.#files.view(file)).functionDetail(id));
  }

  async counters(file: Handle, id: number, { first, count }: Range) {
    return decodeCounters((await this.#files.view(file)).counters(id, first, count));
  }

  async bitmap(file: Handle, id: number, { first, count }: Range): Promise<number[]> {
    return JSON.parse((await this.#files.view(file)).bitmap(id, first, count));
  }

  async valueSites(file: Handle, id: number, { first, count }: Range) {
    return decodeValueSites((await this.#files.view(file)).valueSites(id, first, count));
  }

  async overview(file: Handle, layer: Layer) {
    return decodeOverview((await this.#files.view(file)).overview(layer));
  }

  async treemap(file: Handle, layer: Layer, group: number, skipped: number) {
    return decodeTreemap((await this.#files.view(file)).treemap(layer, group, skipped));
  }

  async byteMap(file: Handle): Promise<ByteMap> {
    return JSON.parse((await this.#files.view(file)).byteMap());
  }

  async byteWindow(file: Handle, { offset, length }: ByteRange): Promise<ByteWindow> {
    return JSON.parse((await this.#files.view(file)).byteWindow(offset, length));
  }

  async #owner(source: Handle | Pair) {
    return "base" in source
      ? (await this.#files.compare(source)).comparison
      : this.#files.view(source);
  }

  #open(id: number, job: Job): void {
    this.#jobs.set(id, { job, queue: new ReadQueue(this.#limits.file_bytes) });
  }

  #job<Kind extends Job = Job>(id: number): OpenJob<Kind> {
    return this.#jobs.get(id) as OpenJob<Kind>;
  }
}
