import { useMemo } from "preact/hooks";
import { sectionsOf } from "../../../engine/documents.ts";
import { stemOf } from "../../download.ts";
import { fileSize } from "../../format.ts";
import type { Program } from "../../state/file-set.ts";
import type { Session } from "../../state/session.ts";
import { DataTable } from "../data-table.tsx";
import { Diagnostics } from "../diagnostics.tsx";
import { DownloadSubject } from "../export-buttons.tsx";
import { Facts } from "../facts.tsx";

const PAGE_SECTIONS = 50;

export function ProgramView({ session, program }: { session: Session; program: Program }) {
  const { input, report } = program;
  const sections = useMemo(() => sectionsOf(session.engine, input), [input]);
  const facts = [
    { label: "Kind", value: report.linked ? "program or shared library" : "object file" },
    {
      label: "Instrumentation",
      value: report.coverage_mapping ? "counters and a coverage mapping" : "counters",
    },
    { label: "Build id", value: report.binary_ids.join(", ") || "none" },
  ];
  return (
    <section class="file-view" aria-label="Program">
      <header>
        <h2>{report.name}</h2>
        <p>
          {report.format_label} · {fileSize(report.size)}
        </p>
        <div class="file-actions">
          <button type="button" class="quiet" onClick={() => session.remove(program)}>
            Remove
          </button>
        </div>
      </header>
      <Diagnostics session={session} diagnostics={report.diagnostics} />
      {report.status === "ok" && (
        <>
          <div class="overview">
            <section class="card summary" aria-label="Summary">
              <Facts facts={facts} />
            </section>
          </div>
          {report.linked && !session.files.selected.value && (
            <p class="note">
              A program holds no counts. Run it, and open the .profraw file that it writes.
            </p>
          )}
          <DownloadSubject value={stemOf(report.name)}>
            <DataTable
              title="Sections"
              source={sections}
              table={{}}
              pageSize={PAGE_SECTIONS}
              emptiness="It has no sections."
            />
          </DownloadSubject>
        </>
      )}
    </section>
  );
}
