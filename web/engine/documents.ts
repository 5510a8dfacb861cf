// Open files as the package's API presents them. A view can also ask the engine any query itself.
import type { Asker, Subject } from "./queries.ts";
import type {
  ByteRange,
  CompareOptions,
  ComparisonTable,
  CoverageFormat,
  CoverageSubject,
  ExcerptRequest,
  ExportFormat,
  HeapTable,
  Input,
  Layer,
  ProfileTable,
  Query,
  Range,
  SampleTable,
  TablePage,
} from "./types.ts";

export interface Tables<Table> {
  page(table: Table, range: Range, signal?: AbortSignal): Promise<TablePage>;
  /** Every row. */
  export(table: Table, format: ExportFormat, signal?: AbortSignal): Promise<Blob>;
}

function tablesOf<Table extends object>(
  engine: Asker,
  kind: "profile" | "sample" | "heap" | "comparison" | "sections",
  subject: Subject,
): Tables<Table> {
  return {
    page: (table, range, signal) => engine.ask(`${kind}Page`, { table, range }, subject, signal),
    export: (table, format, signal) =>
      engine.download(`${kind}Export`, { table, format }, subject, signal),
  };
}

/** For an input whose report has a summary. Its profile stays in the worker. */
export function profileOf(engine: Asker, profile: Input) {
  const subject = { profile };
  return {
    ...tablesOf<ProfileTable>(engine, "profile", subject),
    overview: (layer: Layer, signal?: AbortSignal) =>
      engine.ask("overview", { layer }, subject, signal),
    treemap: (layer: Layer, group: number, skipped: number, signal?: AbortSignal) =>
      engine.ask("treemap", { layer, group, skipped }, subject, signal),
    functions: (query: Query, range: Range, signal?: AbortSignal) =>
      engine.ask("functions", { query, range }, subject, signal),
    functionDetail: (id: number, signal?: AbortSignal) =>
      engine.ask("functionDetail", { id }, subject, signal),
    counters: (id: number, range: Range, signal?: AbortSignal) =>
      engine.ask("counters", { id, range }, subject, signal),
    bitmap: (id: number, range: Range, signal?: AbortSignal) =>
      engine.ask("bitmap", { id, range }, subject, signal),
    valueSites: (id: number, range: Range, signal?: AbortSignal) =>
      engine.ask("valueSites", { id, range }, subject, signal),
    /** What `proflens order` prints. */
    order: (signal?: AbortSignal) => engine.download("orderFile", {}, subject, signal),
  };
}
export type Profile = ReturnType<typeof profileOf>;

/** For an input whose report has `sample`. */
export function samplesOf(engine: Asker, profile: Input) {
  const subject = { profile };
  return {
    ...tablesOf<SampleTable>(engine, "sample", subject),
    treemap: (group: number, skipped: number, signal?: AbortSignal) =>
      engine.ask("sampleTreemap", { group, skipped }, subject, signal),
    /** Body 0 is the function itself. `range` is that of the callees inlined in the body. */
    body: (id: number, body: number, range: Range, signal?: AbortSignal) =>
      engine.ask("sampleBody", { function: id, body, range }, subject, signal),
  };
}
export type Samples = ReturnType<typeof samplesOf>;

/** For an input whose report has `heap`. Programs and other profiles can name its frames. */
export function heapOf(engine: Asker, profile: Input, namesFrom: readonly Input[]) {
  const subject = { profile, namesFrom };
  return {
    ...tablesOf<HeapTable>(engine, "heap", subject),
    site: (id: number, signal?: AbortSignal) =>
      engine.ask("allocationSite", { id }, subject, signal),
    hasNames: (signal?: AbortSignal) => engine.ask("heapHasNames", {}, subject, signal),
  };
}
export type Heap = ReturnType<typeof heapOf>;

/** The bytes of any file, however damaged. */
export function bytesOf(engine: Asker, profile: Input) {
  return {
    map: (signal?: AbortSignal) => engine.ask("byteMap", {}, { profile }, signal),
    window: (range: ByteRange, signal?: AbortSignal) =>
      engine.ask("byteWindow", range, { profile }, signal),
  };
}
export type FileBytes = ReturnType<typeof bytesOf>;

export function comparisonOf(engine: Asker, base: Input, next: Input, options: CompareOptions) {
  const subject = { base, next, options };
  return {
    ...tablesOf<ComparisonTable>(engine, "comparison", subject),
    verdict: (signal?: AbortSignal) => engine.ask("verdict", {}, subject, signal),
  };
}
export type Comparison = ReturnType<typeof comparisonOf>;

export function coverageOf(engine: Asker, coverage: CoverageSubject) {
  const subject = { coverage };
  return {
    overview: (signal?: AbortSignal) => engine.ask("coverageOverview", {}, subject, signal),
    excerpt: (request: ExcerptRequest, signal?: AbortSignal) =>
      engine.ask("coverageExcerpt", request, subject, signal),
    instantiations: (excerpt: ExcerptRequest, line: number, range: Range, signal?: AbortSignal) =>
      engine.ask("instantiations", { ...excerpt, line, range }, subject, signal),
    decisions: (excerpt: ExcerptRequest, line: number, range: Range, signal?: AbortSignal) =>
      engine.ask("decisions", { ...excerpt, line, range }, subject, signal),
    idleFunctions: (range: Range, signal?: AbortSignal) =>
      engine.ask("idleFunctions", { range }, subject, signal),
    oneSidedBranches: (range: Range, signal?: AbortSignal) =>
      engine.ask("oneSidedBranches", { range }, subject, signal),
    locate: (name: string, signal?: AbortSignal) =>
      engine.ask("locateFunction", { name }, subject, signal),
    links: (site: string, signal?: AbortSignal) =>
      engine.ask("coverageLinks", { site }, subject, signal),
    export: (format: CoverageFormat, { embedSources = false } = {}, signal?: AbortSignal) =>
      engine.download("coverageExport", { format, embedSources }, subject, signal),
  };
}
export type CoverageDocument = ReturnType<typeof coverageOf>;

export const sectionsOf = (engine: Asker, program: Input) =>
  tablesOf<object>(engine, "sections", { program });
