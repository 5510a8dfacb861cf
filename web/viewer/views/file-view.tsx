import type { Diagnostic, FileReport } from "../../engine/types.ts";
import { fileSize } from "../format.ts";
import { rangeOf } from "../state/byte-selection.ts";
import { type Entry, statusOf } from "../state/file-set.ts";
import type { OpenFile, Tab } from "../state/open-file.ts";
import type { Viewer } from "../state/viewer.ts";
import { BytesView } from "./bytes/bytes-view.tsx";
import { Diagnostics } from "./diagnostics.tsx";
import { Functions } from "./functions.tsx";
import { Prose } from "./prose.tsx";
import { StatusBadge } from "./status.tsx";
import { ReleasesCard, SummaryCard } from "./summary.tsx";
import { Tabs } from "./tabs.tsx";

const TABS: { id: Tab; label: string }[] = [
  { id: "functions", label: "Functions" },
  { id: "bytes", label: "Bytes" },
];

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
              <Salvage prospect={report.salvage} onStart={() => viewer.salvage(entry)} />
            )
          }
        />
      )}
      <div class="overview">
        {report?.releases && <ReleasesCard releases={report.releases} />}
        {report?.summary && <SummaryCard summary={report.summary} />}
      </div>
      {report && file && <Contents file={file} report={report} />}
    </section>
  );
}

function Salvage({ prospect, onStart }: { prospect: Diagnostic; onStart(): void }) {
  return (
    <p class="remedy">
      <button type="button" class="primary" onClick={onStart}>
        Salvage
      </button>
      <span>
        <Prose text={prospect.message} />
      </span>
    </p>
  );
}

function Contents({ file, report }: { file: OpenFile; report: FileReport }) {
  const { summary } = report;
  const tab = summary ? file.tab.value : "bytes";
  // A file that the browser could not hand over has no bytes to point into.
  if (!report.format && !report.diagnostics.some(rangeOf)) return null;
  return (
    <Tabs
      label="Contents"
      tabs={summary ? TABS : []}
      current={tab}
      onChoose={(chosen) => {
        file.tab.value = chosen;
      }}
    >
      {summary && tab === "functions" && (
        <Functions profile={file.profile} list={file.list} summary={summary} />
      )}
      {tab === "bytes" && <BytesView file={file} report={report} />}
    </Tabs>
  );
}
