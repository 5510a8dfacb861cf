import type { ByteMap, Diagnostic, Field, Releases, Severity } from "./types.ts";

/** Whole addresses. Only the second holds names of files and functions, and binary ids. */
export interface Links {
  plain: string;
  named: string;
}

export interface SharedGroup {
  code: string;
  title: string;
  severity: Severity;
  /** Such as "in 3 files". */
  extent: string;
  /** The number of the file that its diagnostics are about, or 0. */
  file: number;
  file_names: string[];
  /** Empty if the link has only the counts. */
  diagnostics: Diagnostic[];
}

export interface SharedFile {
  number: number;
  name: string;
  size: number;
  label: string;
  releases: Releases | null;
  salvage: Diagnostic | null;
  fields: Field[];
  map: ByteMap;
}

export interface SharedReport {
  tally: string;
  groups: SharedGroup[];
  evidence: SharedFile[];
}

export type OpenedLink = { report: SharedReport; markdown: string } | { fault: Diagnostic };
