// What exploring and comparing give. Field names are those of the core's JSON.
import type {
  ByteMap,
  ByteRange,
  ByteWindow,
  FileReport,
  Findings,
  FunctionDetail,
  FunctionPage,
  Query,
  Range,
  ValueKind,
  ValueSite,
} from "./types.ts";

export type Layer = "plain" | "context-sensitive";

export type ChangeStatus = "same" | "changed" | "stale" | "renamed" | "added" | "removed";

export type ProfileTable =
  | ({ table: "functions" } & Partial<Query>)
  | {
      table: "groups";
      layer?: Layer /** A group's id. The whole profile is 0. */;
      subject?: number;
    }
  | { table: "sites" | "values"; layer?: Layer; kind: ValueKind }
  | { table: "trace" /** From 0. */; subject: number };

export type ComparisonTable =
  | { table: "changes"; filter?: ChangeStatus | ""; search?: string; sort?: "difference" | "loss" }
  | { table: "counters" /** The id of a row of the changes. */; subject: number };

export interface Column {
  id: string;
  label: string;
  type: "function" | "text" | "status" | "number" | "count" | "share" | "detail";
}

/** Its cells by the ids of their columns. A count is a bigint, and a share is from 0 to 1. */
export type Row = { id?: number; name?: string } & Record<string, unknown>;

export interface TablePage {
  total: number;
  columns: Column[];
  rows: Row[];
}

export type ExportFormat = "csv" | "json";

export interface Tables<Table> {
  page(table: Table, range: Range, signal?: AbortSignal): Promise<TablePage>;
  /** Every row. */
  export(table: Table, format: ExportFormat, signal?: AbortSignal): Promise<Blob>;
}

export interface Overview {
  layer: Layer;
  functions: number;
  hot_functions: number;
  never_run: number;
  never_run_share: number;
  never_run_label: string;
  counters: number;
  hot_threshold: bigint;
  cold_threshold: bigint;
  /** The `counters` largest counters, none below `min_count`, hold this share of the counts. */
  working_set: { share: number; counters: number; min_count: bigint }[];
}

export interface Tile {
  /** The rest are the members of the group `id` after the first `skipped`. */
  kind: "group" | "function" | "rest";
  id: number;
  label: string;
  total: bigint;
  skipped?: number;
  tiles?: Tile[];
}

export interface Treemap {
  total: bigint;
  /** Of the whole layer's counts. */
  share: number;
  path: { id: number; label: string }[];
  tiles: Tile[];
}

/** A readable file's profile, which stays in the worker. */
export interface Profile extends Tables<ProfileTable> {
  functions(query: Query, range: Range, signal?: AbortSignal): Promise<FunctionPage>;
  functionDetail(id: number, signal?: AbortSignal): Promise<FunctionDetail>;
  counters(id: number, range: Range, signal?: AbortSignal): Promise<bigint[]>;
  bitmap(id: number, range: Range, signal?: AbortSignal): Promise<number[]>;
  valueSites(id: number, range: Range, signal?: AbortSignal): Promise<ValueSite[]>;
  overview(layer: Layer, signal?: AbortSignal): Promise<Overview>;
  treemap(layer: Layer, group: number, skipped: number, signal?: AbortSignal): Promise<Treemap>;
}

/** The bytes of any file, however damaged. */
export interface FileBytes {
  map(signal?: AbortSignal): Promise<ByteMap>;
  window(range: ByteRange, signal?: AbortSignal): Promise<ByteWindow>;
}

export interface CompareOptions {
  /** Without one: the plain records, unless neither profile has any. */
  layer?: Layer;
  /** In percent. */
  minOverlap?: number;
  minTotal?: number;
}

export interface Figures {
  layer: Layer;
  overlap: number;
  base_total: bigint;
  new_total: bigint;
  total_ratio: number | null;
  /** The part of the base's counts that stale functions hold. */
  discarded_share: number;
  statuses: Record<ChangeStatus, { functions: number; base_share: number; new_share: number }>;
}

export interface Verdict extends Findings {
  base: FileReport;
  new: FileReport;
  passed: boolean;
  /** Absent if one of the files has an error. */
  figures?: Figures;
}

export interface Comparison extends Tables<ComparisonTable> {
  verdict(signal?: AbortSignal): Promise<Verdict>;
}
