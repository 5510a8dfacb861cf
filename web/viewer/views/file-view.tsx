import type { Diagnostic } from "../../engine/types.ts";
import { fileSize } from "../format.ts";
import { type Entry, statusOf } from "../state/file-set.ts";
import type { Viewer } from "../state/viewer.ts";
import { Contents } from "./contents.tsx";
import { Diagnostics } from "./diagnostics.tsx";
import { Prose } from "./prose.tsx";
import { StatusBadge } from "./status.tsx";
import { ReleasesCard, SummaryCard } from "./summary.tsx";

export function FileView({ viewer, entry }: { viewer: Viewer; entry: Entry }) {
  const { name, input, report } = entry;
  const file = viewer.openFile.value;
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
      {report && (
        <Diagnostics
          viewer={viewer}
          diagnostics={report.diagnostics}
          file={file}
          remedy={
            report.salvage && (
              <Salvage
                prospect={report.salvage}
                hasOthers={viewer.files.entries.value.length > 1}
                onStart={() => viewer.salvage(entry)}
              />
            )
          }
        />
      )}
      <div class="overview">
        {report?.releases && <ReleasesCard releases={report.releases} />}
        {report?.summary && <SummaryCard summary={report.summary} />}
      </div>
      {report && file && <Contents viewer={viewer} entry={entry} file={file} report={report} />}
    </section>
  );
}

function Salvage({
  prospect,
  hasOthers,
  onStart,
}: {
  prospect: Diagnostic;
  hasOthers: boolean;
  onStart(): void;
}) {
  return (
    <p class="remedy">
      <button type="button" class="primary" onClick={onStart}>
        Salvage
      </button>
      <span>
        <Prose text={prospect.message} />
        {"unnamed" in prospect.facts && (
          <span class="note">
            {hasOthers
              ? "The other open files will lend their names."
              : "For those names, open a whole profile of the same program beside this one."}
          </span>
        )}
      </span>
    </p>
  );
}
