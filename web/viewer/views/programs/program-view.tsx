import { useMemo } from "preact/hooks";
import { sectionsOf } from "../../../engine/documents.ts";
import { fileSize } from "../../format.ts";
import type { Program } from "../../state/file-set.ts";
import type { Viewer } from "../../state/viewer.ts";
import { DataTable } from "../data-table.tsx";
import { Diagnostics } from "../diagnostics.tsx";
import { Facts } from "../facts.tsx";

const PAGE_SECTIONS = 50;

export function ProgramView({ viewer, program }: { viewer: Viewer; program: Program }) {
  const { input, report } = program;
  const sections = useMemo(() => sectionsOf(viewer.engine, input), [input]);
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
      </header>
      <Diagnostics viewer={viewer} diagnostics={report.diagnostics} />
      {report.status === "ok" && (
        <>
          <div class="overview">
            <section class="card summary" aria-label="Summary">
              <Facts facts={facts} />
            </section>
          </div>
          {!viewer.files.selected.value && (
            <p class="note">
              A program holds no counts. Run it, and open the .profraw file that it writes.
            </p>
          )}
          <DataTable
            title="Sections"
            source={sections}
            table={{}}
            pageSize={PAGE_SECTIONS}
            emptiness="It has no sections."
          />
        </>
      )}
    </section>
  );
}
