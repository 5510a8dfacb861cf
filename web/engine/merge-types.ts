// What a merge takes and gives. The account is that of `proflens merge --report`.
import type { Findings, Format, Input, Releases, SetAsideFile } from "./types.ts";

export type MergeInput = Input & {
  /** Multiplies every count of the file. From 1, the default, to 2⁶⁴ − 1. */
  weight?: number | bigint;
};

export interface MergeOptions {
  /** Write the text format instead of the indexed one. */
  text?: boolean;
  /** The LLVM release that will read the output. Without one, the version follows the inputs. */
  llvm?: string;
  /** Leave out the functions whose counts are all zero. */
  sparse?: boolean;
  /** Leave out the inputs that have errors, and merge the rest. */
  skipBadInputs?: boolean;
  /** Merge the whole functions of damaged inputs. */
  salvage?: boolean;
  /** Add counters that mean different things. */
  allowMixed?: boolean;
  dropMemprof?: boolean;
  dropUniformity?: boolean;
  keepVtableSymbols?: boolean;
  /** Keep only the functions whose stored names match this POSIX extended regular expression. */
  function?: string;
  /** Leave out those that match this one. */
  noFunction?: string;
}

export interface MergeProgress {
  /** How many inputs have been read. Once all are, the output remains to be written. */
  done: number;
  total: number;
}

export interface MergeControl {
  signal?: AbortSignal;
  onProgress?: (progress: MergeProgress) => void;
  /** Files whose names, but not counts, a salvage may use. They are read only if it needs some. */
  namesFrom?: readonly Input[];
  /** Files that were found beside the inputs, for the account. */
  setAside?: readonly SetAsideFile[];
}

export interface MergeResult {
  account: Account;
  /** Null if the merge failed. The account says why. */
  output: Blob | null;
}

export type InputStatus = "merged" | "empty" | "salvaged" | "rejected";

export interface InputAccount extends Findings {
  name: string;
  size: number;
  status: InputStatus;
  format: Format | null;
  version: number | null;
  format_label: string;
  /** Null unless the input went in. */
  kind: "ir" | "front-end" | null;
  kind_label: string;
  binary_ids: string[];
  functions: number;
  weight: bigint;
  /** Before weighting. */
  total_count: bigint;
  /** Its part of all weighted counts, from 0 to 1. */
  share: number;
}

export interface OutputAccount {
  format: Format;
  version: number | null;
  format_label: string;
  functions: number;
  releases: Releases | null;
}

/** How many there are, and the first few by the name of their function. */
export interface Tally<Details> {
  count: number;
  first: ({ function: string; display: string } & Details)[];
}

/** Its own findings are about the merge as a whole. Hashes are in hexadecimal, after `0x`. */
export interface Account extends Findings {
  schema: number;
  output: OutputAccount | null;
  totals: Record<"inputs" | InputStatus, number>;
  several_hashes: Tally<{ hashes: string[] }>;
  /** `input` is the first of the `inputs` that lost this `share` of the function's counts. */
  dropped_records: Tally<{
    hash: string;
    counters: number;
    input: string;
    inputs: number;
    share: number;
  }>;
  /** Its count is of counters, not of functions. */
  saturated_counters: Tally<{ hash: string; counters: number }>;
  set_aside: SetAsideFile[];
  inputs: InputAccount[];
}
