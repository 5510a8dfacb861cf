// Field names are those of the core's JSON. Its 64-bit counts arrive here as bigint.

/** A file to read, or the host's reason for not handing it over. */
export type Input = ({ name: string; blob: Blob } | { name: string; failure: Failure }) & {
  /** It lay in a folder, in an archive or among several dropped files, and may be set aside. */
  isFound?: boolean;
};

/** A found file that is a program, or of which neither name nor content suggests a profile. */
export interface SetAsideFile {
  name: string;
  size: number;
}

/** The core words it. `amount` is its number: bytes, files or an HTTP status. */
export interface Failure {
  kind: HostFailure;
  amount?: number;
  detail?: string;
}

export interface Reader {
  llvm: string;
  label: string;
  /** Whether a merge can write for it. */
  can_write: boolean;
}

export interface Limits {
  file_bytes: number;
  files: number;
  looked_at_bytes: number;
  archive_nesting: number;
  archive_bytes: number;
}

export type HostFailure =
  | "too-large"
  | "too-many-files"
  | "unreadable"
  | "file-changed"
  | "out-of-memory"
  | "crashed"
  | "archive-damaged"
  | "archive-unsupported"
  | "archive-too-deep"
  | "archive-too-large"
  | "http-error"
  | "fetch-refused"
  | "login-page"
  | "bad-address"
  | "no-profile-found";

export type Severity = "error" | "warning" | "note";

export interface Diagnostic {
  code: string;
  reason: string;
  severity: Severity;
  message: string;
  advice: string[];
  llvm_error?: string;
  section?: string;
  offset?: number;
  length?: number;
  line?: number;
  facts: Record<string, unknown>;
  private_facts: string[];
  /** The name of a page of the manual. */
  manual?: string;
}

export interface Findings {
  diagnostics: Diagnostic[];
  /** For each code that has too many diagnostics to list, how many more there are. */
  omitted_diagnostics?: Record<string, number>;
}

export interface Explanation {
  code: string;
  title: string;
  explanation: string[];
}

export interface ReleaseRange {
  toolchain: string;
  releases: string;
}

export interface Releases {
  written_by: ReleaseRange[];
  read_by: ReleaseRange[];
}

export type ValueKind = "indirect-call" | "memory-size" | "vtable";

export interface Summary {
  instrumentation: "ir" | "front-end";
  functions: number;
  executed_functions: number;
  context_sensitive_functions: number;
  sites: Record<ValueKind, number>;
  traces: number;
  counters: number;
  total_count: bigint;
  max_count: bigint;
  first_counter_label: string;
  /** For functions without counts, which in an IR profile may have run inlined. */
  never_run_label: string;
  compressed_names: boolean;
  properties: { label: string; value: string }[];
}

export type FileStatus = "ok" | "warning" | "error";

export type Format = "raw" | "indexed" | "text";

export interface FileReport extends Findings {
  name: string;
  size: number;
  status: FileStatus;
  format: Format | null;
  version: number | null;
  format_label: string;
  gzip: boolean;
  functions: number | null;
  releases: Releases | null;
  /** Present exactly when the profile could be read. */
  summary: Summary | null;
  /** What a salvage would recover, if the file is damaged and that is anything. */
  salvage: Diagnostic | null;
}

export interface ByteRange {
  offset: number;
  length: number;
}

/** A section, or bytes that belong to none. Its range is of the bytes that the file has. */
export interface Region extends ByteRange {
  section: string;
  /** Which profile of a raw file, from 1. 0 outside of any. */
  profile: number;
  /** How many more bytes it should have. */
  missing: number;
}

/** Of the inflated bytes, if the file is a whole gzip stream. */
export interface ByteMap {
  size: number;
  regions: Region[];
}

export interface Field extends ByteRange {
  owner: string;
  name: string;
  value: string;
}

export interface ByteWindow {
  offset: number;
  /** Two digits to a byte. */
  hex: string;
  fields: Field[];
}

export type SortKey = "file" | "name" | "counters" | "first" | "max" | "total";

export type FunctionFilter = "all" | "hot" | "never-run" | "plain" | "context-sensitive";

export interface Query {
  search: string;
  sort: SortKey;
  descending: boolean;
  filter?: FunctionFilter;
}

export interface Range {
  first: number;
  count: number;
}

export interface FunctionRow {
  id: number;
  /** As stored in the profile. */
  name: string;
  demangled: string;
  file: string;
  hash: bigint;
  counters: number;
  first: bigint;
  max: bigint;
  total: bigint;
  context_sensitive: boolean;
  pseudo: "hot" | "warm" | null;
}

export interface FunctionPage {
  /** How many functions match the query. */
  total: number;
  rows: FunctionRow[];
}

export interface FunctionDetail extends FunctionRow {
  bitmap_bytes: number;
  value_sites: number;
  uniformity: boolean;
}

export interface ValueSite {
  kind: ValueKind;
  label: string;
  total: bigint;
  /** By falling count. */
  values: { value: bigint; display: string; count: bigint }[];
}
