import type { Viewer } from "../state/viewer.ts";
import { GroupedDiagnostics } from "./grouped-diagnostics.tsx";

/** The findings that belong to no one file. They fold away to let a bad file's own cause show. */
export function Together({ viewer }: { viewer: Viewer }) {
  const findings = viewer.files.together.value;
  if (!findings?.diagnostics.length) return null;
  const codes = new Set(findings.diagnostics.map(({ code }) => code));
  return (
    <section class="together" aria-label="Across files">
      <details open={viewer.files.selected.value?.report?.status !== "error"}>
        <summary>
          <strong>Across files:</strong> {[...codes].join(", ")}
        </summary>
        <GroupedDiagnostics viewer={viewer} findings={findings} label="Findings across files" />
      </details>
    </section>
  );
}
