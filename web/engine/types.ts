// All that the core takes and gives is in boundary.ts, which the build generates from the C++.
// Here are only the types that it does not know.
import type * as Core from "./boundary.ts";

export type * from "./boundary.ts";

/** A file to read, or the host's reason for not handing it over. */
export type Input = (
  | { name: string; blob: Blob }
  | { name: string; size?: number; failure: Failure }
) & {
  /** It lay in a folder, in an archive or among several dropped files, and may be set aside. */
  isFound?: boolean;
  /** The name of the archive that it came out of. */
  archive?: string;
  /** A host gave it to compare its other files with. */
  isBaseline?: boolean;
  /** For a run that holds only counters, the programs among which its records may be. */
  programs?: readonly Input[];
};

/** What coverage is made from. A part that stays the same object is not worked on again. */
export interface CoverageSubject {
  build: { programs: readonly Input[]; profiles: readonly Input[] } | { stored: Input };
  baseline: readonly Input[];
  choices: { sources: readonly Input[]; ignore: readonly string[]; patch?: Input };
}

/** The core words it. `amount` is its number: bytes, files or an HTTP status. */
export type Failure = Core.FailureRequest & { kind: Core.HostFailure };

/** Its cells by the ids of their columns. A count is a bigint, and a share is from 0 to 1. */
export type Row = { id?: number; name?: string } & Record<string, unknown>;

export type TablePage = Omit<Core.CellsPage, "rows"> & { rows: Row[] };

export type OpenedLink = Core.Queries["openLink"]["answer"];

export type MergeInput = Input & {
  /** Multiplies every count of the file. From 1, the default, to 2⁶⁴ − 1. */
  weight?: number | bigint;
};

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
  setAside?: readonly Core.SetAsideFile[];
}

export interface MergeResult {
  account: Core.Account;
  /** Null if the merge failed. The account says why. */
  output: Blob | null;
}
