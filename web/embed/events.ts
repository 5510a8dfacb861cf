import type { Stored } from "../engine/stored-json.ts";
import type {
  ByteRange,
  CoverageSummary,
  Diagnostic,
  FileReport,
  Findings,
  FunctionDetail,
  ProgramReport,
  SetAsideFile,
} from "../engine/types.ts";

/** As `proflens check --json` gives it. Its own findings are about the files together. */
export interface LoadDetail extends Findings {
  files: Stored<FileReport>[];
  /** The instrumented programs, which `check` counts among the files that it sets aside. */
  programs: ProgramReport[];
  set_aside: SetAsideFile[];
}

export interface DiagnosticsDetail {
  /** `file` is null for one about several files. */
  diagnostics: (Diagnostic & { file: string | null })[];
}

export interface SelectDetail {
  file: string;
  /** The file's place in the list, from 0. */
  index: number;
  function: Stored<FunctionDetail> | null;
  bytes: ByteRange | null;
}

export interface SourceDetail {
  /** As the mapping has it. Null when the user goes back to the overview. */
  path: string | null;
  line: number | null;
}

export interface ViewerEvents {
  "proflens-load": CustomEvent<LoadDetail>;
  "proflens-diagnostics": CustomEvent<DiagnosticsDetail>;
  "proflens-select": CustomEvent<SelectDetail>;
  "proflens-coverage": CustomEvent<CoverageSummary>;
  "proflens-source": CustomEvent<SourceDetail>;
  "proflens-clear": CustomEvent<null>;
}

declare global {
  interface GlobalEventHandlersEventMap extends ViewerEvents {}
}
