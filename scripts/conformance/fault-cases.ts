// The manifest of bad files, whose causes are model-labelled, and the code that each cause earns.
import assert from "node:assert/strict";

export interface Fault {
  files: string[];
  cause: string;
  how: string;
  intact?: string | null;
  expected?: string;
  llvm_profdata_22?: { exit: number };
  detectable_from_files: boolean | "heuristic";
  facts: {
    [name: string]: unknown;
    mismatched?: { function: string }[];
    overflowed?: { function: string }[];
    functions_with_all_counters?: number;
    whole_functions?: number;
    whole_value_records?: number;
    names_in_whole_blocks?: number;
  };
}

/** The first match counts. Without a code, the file must be read like a clean one. */
const CODES: [RegExp, string | undefined][] = [
  [/^raw-version/, "raw-version-mismatch"],
  [/^indexed-version/, "indexed-version-too-new"],
  [/^empty-file/, "empty-raw-profile"],
  [/^all-counters-zero/, "nothing-executed"],
  [/^truncated/, "truncated"],
  [/^nul-/, "zeroed-data"],
  [/^concurrent-writers/, "concurrent-writers"],
  [/^mixed-compiler/, "mixed-compilers"],
  [/^mixed-instrumentation/, "mixed-instrumentation"],
  [/^hash-mismatch/, "hash-mismatch"],
  [/^counter-count-mismatch/, "count-mismatch"],
  [/^counter-overflow/, "counter-overflow"],
  [/^correlation/, "missing-correlation-info"],
  [/^corrupt-names/, "uncompress-failed"],
  [/^(lf-to-crlf|crlf-to-lf|utf8|utf16)/, "text-mode-damage"],
  [/^log-text/, "stray-bytes"],
  [/^raw-named-profdata/, "misleading-extension"],
  [/^(git-lfs|html|gcov|elf)/, "not-a-profile"],
  [/^(sample|memprof|wrapped-gzip|text-crlf|text-bom|text-blank)/, undefined],
  [/^wrapped/, "wrapped"],
  [/^text-/, "malformed"],
];

export function expectedCode({ cause, facts, detectable_from_files }: Fault): string | undefined {
  if (detectable_from_files === false) return undefined;
  if (facts.section === "value-data" && facts.offset === facts.section_start)
    return "value-data-missing";
  return (CODES.find(([pattern]) => pattern.test(cause)) ??
    assert.fail(`unknown cause ${cause}`))[1];
}
