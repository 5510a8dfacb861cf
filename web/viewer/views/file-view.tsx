import { fileSize } from "../format.ts";
import { type Entry, statusOf } from "../state/file-set.ts";
import type { Viewer } from "../state/viewer.ts";
import { Diagnostics } from "./diagnostics.tsx";
import { Functions } from "./functions.tsx";
import { StatusBadge } from "./status.tsx";
import { ReleasesCard, SummaryCard } from "./summary.tsx";

export function FileView({ viewer, entry }: { viewer: Viewer; entry: Entry }) {
  const { name, input, report } = entry;
  const functions = viewer.functions.value;
  return (
    <section class="file-view" aria-label="Report">
      <header>
        <h2>{name}</h2>
        <StatusBadge status={statusOf(entry)} />
        {report && input && (
          <p>
            {report.format_label} · {fileSize(report.size)}
          </p>
        )}
        {report?.summary && (
          <button type="button" class="convert" onClick={() => viewer.convert(entry)}>
            Convert…
          </button>
        )}
      </header>
      {!report && (
        <p class="card placeholder">
          {viewer.files.checking.value ? "Reading…" : "This file has not been checked."}
        </p>
      )}
      {report && <Diagnostics viewer={viewer} diagnostics={report.diagnostics} />}
      <div class="overview">
        {report?.releases && <ReleasesCard releases={report.releases} />}
        {report?.summary && <SummaryCard summary={report.summary} />}
      </div>
      {report?.summary && functions && <Functions {...functions} summary={report.summary} />}
    </section>
  );
}
