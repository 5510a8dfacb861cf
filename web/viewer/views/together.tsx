import type { Viewer } from "../state/viewer.ts";
import { GroupedDiagnostics } from "./grouped-diagnostics.tsx";

/** The findings that belong to no one file. */
export function Together({ viewer }: { viewer: Viewer }) {
  const findings = viewer.files.together.value;
  if (!findings?.diagnostics.length) return null;
  return (
    <section class="together" aria-label="Across files">
      <h2 class="eyebrow">Across files</h2>
      <GroupedDiagnostics viewer={viewer} findings={findings} label="Findings across files" />
    </section>
  );
}
