import { stemOf } from "../download.ts";
import { fileSize, modifiedLabel } from "../format.ts";
import { type Entry, statusOf } from "../state/file-set.ts";
import type { Session } from "../state/session.ts";
import { Contents } from "./contents.tsx";
import { Diagnostics } from "./diagnostics.tsx";
import { DownloadSubject } from "./export-buttons.tsx";
import { Salvage } from "./salvage.tsx";
import { StatusBadge } from "./status.tsx";
import { ReleasesCard, SummaryCard } from "./summary.tsx";

export function FileView({ session, entry }: { session: Session; entry: Entry }) {
  const { name, input, report, origin } = entry;
  // Files of one name from different folders can be told apart by their dates.
  const hasNamesake =
    !!origin &&
    session.files.entries.value.some(
      (other) => other.origin !== origin && other.origin?.givenName === origin.givenName,
    );
  const file = session.openFile.value;
  return (
    <section class="file-view" aria-label="Report">
      <header>
        <h2>{name}</h2>
        <StatusBadge status={statusOf(entry)} />
        {report && input && (
          <p>
            {[
              report.format_label,
              "blob" in input && fileSize(report.size),
              hasNamesake && modifiedLabel(origin.blob),
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
        )}
        <div class="file-actions">
          {(report?.summary || report?.sample) && (
            <button type="button" onClick={() => session.convert(entry)}>
              Convert…
            </button>
          )}
          <button type="button" class="quiet" onClick={() => session.remove(entry)}>
            Remove
          </button>
        </div>
      </header>
      {!report && (
        <p class="card placeholder">
          {session.checks.running.value ? "Reading…" : "This file has not been checked."}
        </p>
      )}
      {report && (
        <Diagnostics
          session={session}
          diagnostics={report.diagnostics}
          file={file}
          remedy={
            report.salvage && <Salvage session={session} entry={entry} prospect={report.salvage} />
          }
        />
      )}
      <div class="overview">
        {report?.releases && <ReleasesCard releases={report.releases} />}
        {report && <SummaryCard report={report} />}
      </div>
      {report && file && (
        <DownloadSubject value={stemOf(name)}>
          <Contents session={session} entry={entry} file={file} report={report} />
        </DownloadSubject>
      )}
    </section>
  );
}
