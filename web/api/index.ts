// The headless API: the package's main entry, in browsers and in Node.

import type { Comparison, FileBytes, Heap, Profile, Samples } from "../engine/documents.ts";
import {
  bytesOf,
  comparisonOf,
  coverageOf,
  heapOf,
  profileOf,
  samplesOf,
} from "../engine/documents.ts";
import { Engine, programsIn, storedReportsIn } from "../engine/engine.ts";
import { hasUncountedExtension } from "../engine/inputs.ts";
import { readerNamed, unknownReader } from "../engine/readers.ts";
import { type Bytes, inputFromSource, optionsIn, type Source } from "../engine/sources.ts";
import type {
  CompareOptions,
  CoverageExcerpt,
  CoverageFormat,
  CoverageOverview,
  Diagnostic,
  FileReport,
  Findings,
  Input,
  Links,
  MergeControl,
  MergeOptions,
  MergeResult,
  OpenedLink,
  ProgramReport,
  Row,
  SetAsideFile,
  Verdict,
} from "../engine/types.ts";

export type { Comparison, FileBytes, Heap, Profile, Samples, Tables } from "../engine/documents.ts";
export type { Bytes, Source } from "../engine/sources.ts";
export type * from "../engine/types.ts";

export interface CheckOptions {
  /** The LLVM release that will read the files. */
  llvm?: string | number;
  signal?: AbortSignal;
}

/** As `proflens check --json` gives it. Its own findings are about the files together. */
export interface CheckReport extends Findings {
  schema: 1;
  files: FileReport[];
  programs: ProgramReport[];
  /** What the archives hold beside profiles. */
  set_aside: SetAsideFile[];
}

export interface OpenOptions extends CheckOptions {
  /** Programs or other profiles, for the names of a heap profile's frames. */
  namesFrom?: Source | readonly Source[];
}

export interface OpenedFile {
  report: FileReport;
  /** Each is null unless the file holds that kind of data and can be read. The report says why. */
  profile: Profile | null;
  samples: Samples | null;
  heap: Heap | null;
  bytes: FileBytes;
}

export interface DiffOptions extends CompareOptions {
  /** How many culprits to name. 10 by default. */
  top?: number;
  signal?: AbortSignal;
}

export interface DiffReport extends Verdict, Omit<Comparison, "verdict"> {
  /** The functions that explain the most of the difference. */
  culprits: Row[];
}

export interface CoverageOptions {
  /** Source files or archives of them, named by their paths. Those among the inputs count too. */
  sources?: Source | readonly Source[];
  /** POSIX extended expressions. A file in whose path one is found is left out. */
  ignore?: readonly string[];
  /** A patch, for the coverage of the lines that it adds. */
  diff?: Source;
  /** Other profiles of the same programs, for the lines lost and gained. */
  baseline?: Source | readonly Source[];
  signal?: AbortSignal;
}

export interface CoverageReport extends CoverageOverview {
  /** The lists and the text of one of `files`, by its path. */
  file(path: string, signal?: AbortSignal): Promise<CoverageExcerpt>;
  export(
    format: CoverageFormat,
    options?: { embedSources?: boolean },
    signal?: AbortSignal,
  ): Promise<Blob>;
}

export type WeightedSource = Source | { name: string; bytes: Bytes; weight: number | bigint };

/** Starts nothing until it is called. */
const engine = new Engine();

const listOf = <T>(sources: T | readonly T[]) =>
  (Array.isArray(sources) ? sources : [sources]) as T[];

const givenAs = (sources: Source | readonly Source[]) => listOf(sources).map(inputFromSource);

async function gather<T extends Input>(given: T[], signal?: AbortSignal) {
  const { inputs, setAside } = await engine.gather(given, signal);
  return { inputs, setAside: setAside.map(({ file }) => file) };
}

const inputsOf = async (sources: Source | readonly Source[], signal?: AbortSignal) =>
  (await gather(givenAs(sources), signal)).inputs;

async function onlyInputOf(source: Source, signal?: AbortSignal): Promise<Input> {
  const { inputs, setAside } = await gather(givenAs(source), signal);
  if (inputs.length === 0) {
    const { name } = inputFromSource(source);
    return { name, failure: { kind: "no-profile-found", amount: setAside.length } };
  }
  const [only] = inputs;
  if (only && inputs.length === 1) return only;
  throw new RangeError(
    `the archive holds ${inputs.length} files where one is needed: \`unpack\` lists them`,
  );
}

async function readerOf({ llvm = "" }: CheckOptions): Promise<string> {
  const wanted = String(llvm);
  if (wanted === "") return "";
  const reader = readerNamed(await engine.ask("consumers", {}), wanted);
  if (!reader) throw new RangeError(unknownReader(wanted));
  return reader.llvm;
}

/** The files in archives, and any other source as it is. `faults` are those of the archives. */
export async function unpack(sources: Source | readonly Source[], signal?: AbortSignal) {
  const files: { name: string; bytes: Blob }[] = [];
  const faults: Diagnostic[] = [];
  for (const input of await engine.unpack(givenAs(sources), signal)) {
    if ("blob" in input) files.push({ name: input.name, bytes: input.blob });
    else faults.push(...(await engine.check(input, { signal })).diagnostics);
  }
  return { files, faults };
}

export async function open(source: Source, options: OpenOptions = {}): Promise<OpenedFile> {
  const { signal, namesFrom = [] } = optionsIn(options);
  const input = await onlyInputOf(source, signal);
  const report = await engine.check(input, { llvm: await readerOf(options), signal });
  return {
    report,
    profile: report.summary && profileOf(engine, input),
    samples: report.sample ? samplesOf(engine, input) : null,
    heap: report.heap
      ? heapOf(engine, input, await engine.unpack(givenAs(namesFrom), signal))
      : null,
    bytes: bytesOf(engine, input),
  };
}

export async function check(
  sources: Source | readonly Source[],
  options: CheckOptions = {},
): Promise<CheckReport> {
  const { signal } = optionsIn(options);
  const llvm = await readerOf(options);
  let found = await engine.gather(givenAs(sources), signal, { opensPrograms: true });
  // Programs alone were given in the place of profiles, and the errors should say so.
  if (found.inputs.length === 0 && found.programs.length > 0)
    found = await engine.gather(givenAs(sources), signal);
  const { inputs } = found;
  const programs = found.programs.map(({ report }) => report);
  const setAside = found.setAside.map(({ file }) => file);
  const areSeveral = inputs.length > 1;
  const files: FileReport[] = [];
  await engine.checkAll(inputs, (reports) => files.push(...reports), { llvm, signal });
  const readable = inputs.filter((_, index) => files[index]?.summary);
  const together = await engine.crossCheck(readable, { areSeveral, signal });
  together.diagnostics.push(...(await engine.aboutSetAside(setAside, inputs.length > 0)));
  return { schema: 1, files, programs, set_aside: setAside, ...together };
}

export async function merge(
  sources: WeightedSource | readonly WeightedSource[],
  options: Omit<MergeOptions, "llvm"> &
    Omit<MergeControl, "namesFrom" | "setAside"> &
    CheckOptions & { namesFrom?: readonly Source[] } = {},
): Promise<MergeResult> {
  const { signal, onProgress, namesFrom = [], llvm = "", ...settings } = optionsIn(options);
  const weighted = listOf(sources).map((source) => ({
    ...inputFromSource(source),
    weight: "weight" in source ? source.weight : 1,
  }));
  const control = { signal, onProgress, namesFrom: await inputsOf(namesFrom, signal) };
  const { inputs, setAside } = await gather(weighted, signal);
  return engine.merge(inputs, { ...settings, llvm: String(llvm) }, { ...control, setAside });
}

export async function diff(
  base: Source,
  next: Source,
  options: DiffOptions = {},
): Promise<DiffReport> {
  const { top = 10, signal, ...settings } = optionsIn(options);
  for (const percent of [
    settings.minOverlap ?? 0,
    settings.minTotal ?? 0,
    settings.maxStale ?? 0,
  ]) {
    if (!(Number.isFinite(percent) && percent >= 0))
      throw new RangeError(`${percent} is not a percentage`);
  }
  const pair = [await onlyInputOf(base, signal), await onlyInputOf(next, signal)] as const;
  const { verdict, ...tables } = comparisonOf(engine, ...pair, settings);
  if (pair.some((input) => "failure" in input)) {
    const reports = {
      base: await engine.check(pair[0], { signal }),
      new: await engine.check(pair[1], { signal }),
    };
    return { ...reports, passed: false, diagnostics: [], ...tables, culprits: [] };
  }
  const outcome = await verdict(signal);
  const { rows } = await tables.page({ table: "changes" }, { first: 0, count: top }, signal);
  return { ...outcome, ...tables, culprits: rows };
}

/** Of programs and their runs, or of one report in JSON. */
export async function coverage(
  inputs: Source | readonly Source[],
  options: CoverageOptions = {},
): Promise<CoverageReport> {
  const { sources = [], ignore = [], diff: patch, baseline = [], signal } = optionsIn(options);
  const found = await engine.gather(givenAs(inputs), signal, {
    opensPrograms: true,
    opensReports: true,
  });
  const [stored, ...more] = storedReportsIn(found).map(({ input }) => input);
  if (more.length > 0) throw new RangeError("reports of coverage are not added up: give one");
  if (stored && listOf(baseline).length > 0)
    throw new RangeError("a baseline needs the programs, and not a report");
  const profiles = found.inputs.filter(
    ({ name, isFound }) => !isFound || !hasUncountedExtension(name),
  );
  const document = coverageOf(engine, {
    build: stored ? { stored } : { programs: programsIn(found), profiles },
    baseline: await inputsOf(baseline, signal),
    choices: {
      sources: [
        ...found.setAside.map(({ input }) => input),
        ...(await engine.unpack(givenAs(sources), signal)),
      ],
      ignore: listOf(ignore),
      patch: patch && inputFromSource(patch),
    },
  });
  const overview = await document.overview(signal);
  const file: CoverageReport["file"] = async (path, fileSignal) => {
    const id = overview.files.find((one) => one.path === path)?.id;
    if (id === undefined) throw new RangeError(`the report has no file "${path}"`);
    return document.excerpt({ file: id }, fileSignal);
  };
  return { ...overview, file, export: document.export };
}

/** Links to the proflens site at `site` that show what `check` finds. */
export async function share(
  sources: Source | readonly Source[],
  site: string,
  options: CheckOptions = {},
): Promise<Links> {
  if (typeof site !== "string") throw new TypeError("site must be the address of a proflens site");
  return engine.share(
    await inputsOf(sources, optionsIn(options).signal),
    await readerOf(options),
    site,
    options,
  );
}

export function openLink(link: string): Promise<OpenedLink> {
  return engine.ask("openLink", { link });
}

/** Rejects all waiting calls and frees the memory. Later calls work, on earlier results too. */
export function close(): void {
  engine.close();
}
