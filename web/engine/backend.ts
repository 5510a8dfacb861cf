// The worker's side: each call that the client can make. Only this and OpenFiles touch the wasm module.
import createCore, { type ListingRequest, type MainModule, type MergeJob } from "#core";
import type { ComparisonTable, ExportFormat, Layer, ProfileTable } from "./analysis-types.ts";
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
import { consume, type Feed, inputsOf } from "./feed.ts";
import type { Links, OpenedLink } from "./link-types.ts";
import type { MergeInput, MergeOptions } from "./merge-types.ts";
import { type Handle, OpenFiles, type Pair } from "./open-files.ts";
import { readStarts, sizeOf } from "./reading.ts";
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

function reject(job: Pick<MergeJob, "reject">, input: Input, failure: Failure): void {
  const { kind, amount = sizeOf(input), detail = "" } = failure;
  job.reject(input.name, sizeOf(input), kind, amount, detail);
}

/**
 * Calls must not overlap: one that grew the memory would detach the view being filled. A call that
 * takes a `Feed` is a job, and frees nothing, since its backend ends with it.
 */
export class Backend {
  readonly #core: MainModule;
  readonly #limits: Limits;
  readonly #files: OpenFiles;

  static start(module: WebAssembly.Module): Promise<Backend> {
    return new Promise((resolve, fail) => {
      const instantiateWasm = (imports: WebAssembly.Imports, receive: (made: unknown) => void) =>
        WebAssembly.instantiate(module, imports).then(receive).catch(fail);
      createCore({ instantiateWasm }).then((core) => resolve(new Backend(core)), fail);
    });
  }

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

  check(file: Handle, llvm: string, isAmongOthers: boolean): Promise<FileReport> {
    return this.#files.check(file, llvm, isAmongOthers);
  }

  checkAll(feed: Feed<Input, FileReport>, llvm: string, areSeveral: boolean): Promise<void> {
    return consume(feed, (input, stream) => this.#files.check(input, llvm, areSeveral, stream));
  }

  async crossCheck(feed: Feed, areSeveral: boolean): Promise<Findings> {
    const job = new this.#core.CrossCheckJob(areSeveral);
    await consume(feed, async (input, stream) => {
      if (!(await this.#files.load(job, input, stream))) job.add(input.name);
    });
    return JSON.parse(job.finish());
  }

  async share(feed: Feed, llvm: string, site: string): Promise<Links> {
    const job = new this.#core.ShareJob(llvm, (await feed.total()) > 1);
    await consume(feed, async (input, stream) => {
      const failure = await this.#files.load(job, input, stream);
      if (failure) reject(job, input, failure);
      else job.add(input.name);
    });
    return JSON.parse(job.finish(site));
  }

  /** The account stays text, which is quicker to post. If the merge failed, the output is empty. */
  async merge(
    feed: Feed<MergeInput>,
    namesFrom: Feed,
    options: MergeOptions,
    setAside: readonly SetAsideFile[],
  ): Promise<{ account: string; output: Blob }> {
    const job = new this.#core.MergeJob(options);
    if (job.takesInputs()) {
      let left = await feed.total();
      await consume(feed, async (input, stream) => {
        const failure = await this.#files.load(job, input, stream);
        left--;
        if (failure) reject(job, input, failure);
        else job.add(input.name, String(input.weight ?? 1), left === 0);
      });
    }
    for await (const input of job.lacksNames() ? inputsOf(namesFrom) : []) {
      if (!(await this.#files.load(job, input))) job.borrowNames();
      if (!job.lacksNames()) break;
    }
    for (const { name, size } of setAside) job.setAside(name, size);
    return { account: job.finish(), output: blobOf((receive) => job.write(receive)) };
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
}
