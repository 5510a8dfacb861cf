import type { Diagnostic, Findings, Severity } from "../engine/types.ts";

export interface Occurrence {
  diagnostic: Diagnostic;
  /** Absent if it is about the merge as a whole. */
  file?: string;
}

export interface DiagnosticGroup {
  /** The gravest first. */
  occurrences: [Occurrence, ...Occurrence[]];
  /** How many more the core only counted. */
  omitted: number;
}

/** Those about several files together, and those of each. */
export type FindingsOfFiles = Findings & { inputs?: (Findings & { name: string })[] };

const RANKS: Record<Severity, number> = { error: 0, warning: 1, note: 2 };

/** One group for each code, the gravest first, and the merge's own before those of its inputs. */
export function groupByCode(findings: FindingsOfFiles): DiagnosticGroup[] {
  const sources: (Findings & { name?: string })[] = [findings, ...(findings.inputs ?? [])];
  const occurrences = sources
    .flatMap(({ name, diagnostics }) =>
      diagnostics.map((diagnostic) => ({ diagnostic, file: name })),
    )
    .sort((a, b) => RANKS[a.diagnostic.severity] - RANKS[b.diagnostic.severity]);

  const groups = new Map<string, DiagnosticGroup>();
  for (const occurrence of occurrences) {
    const group = groups.get(occurrence.diagnostic.code);
    if (group) group.occurrences.push(occurrence);
    else groups.set(occurrence.diagnostic.code, { occurrences: [occurrence], omitted: 0 });
  }
  for (const [code, count] of sources.flatMap((of) =>
    Object.entries(of.omitted_diagnostics ?? {}),
  )) {
    const group = groups.get(code);
    if (group) group.omitted += count;
  }
  return [...groups.values()];
}
