import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { CoverageDocument } from "../../../engine/documents.ts";
import type { CoverageOverview } from "../../../engine/types.ts";
import { exact, quantity } from "../../format.ts";
import type { CoverageTab } from "../../state/coverage.ts";
import type { Session } from "../../state/session.ts";
import type { Viewer } from "../../state/viewer.ts";
import { GroupedDiagnostics } from "../grouped-diagnostics.tsx";
import { Icon } from "../icon.tsx";
import { Interrupted } from "../interrupted.tsx";
import { SampleLinks } from "../samples.tsx";
import { Tabs } from "../tabs.tsx";
import { useAnswer } from "../use-answer.ts";
import { Changes } from "./changes.tsx";
import { CoverageTreemap } from "./coverage-treemap.tsx";
import { Exports } from "./exports.tsx";
import { Totals } from "./figures.tsx";
import { FileTable } from "./file-table.tsx";
import { Gaps } from "./gaps.tsx";
import { PathFilter } from "./path-filter.tsx";
import { SourceView } from "./source/source-view.tsx";
import { SourcesButton } from "./sources-button.tsx";

const TABS: { id: CoverageTab; label: string }[] = [
  { id: "files", label: "Files" },
  { id: "treemap", label: "Treemap" },
  { id: "gaps", label: "Worth a test" },
  { id: "changes", label: "Changes" },
];

export function CoverageView({ viewer, session }: { viewer: Viewer; session: Session }) {
  const { coverage } = session;
  const question = coverage.overview.value;
  const { failure, retry } = useAnswer(() => question, [question]);
  const [latest, file] = [coverage.latest.value, coverage.shownFile.value];
  const lastFocused = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!file && coverage.cameFrom) lastFocused.current?.focus();
    coverage.cameFrom = undefined;
  }, [!file]);
  if (failure) return <Interrupted error={failure.error} retry={retry} />;
  if (!latest) return <p class="card placeholder">Counting the coverage…</p>;
  const problems = [
    ...new Set(
      latest.overview.diagnostics.flatMap(({ severity, code }) =>
        severity === "note" ? [] : code,
      ),
    ),
  ];
  return (
    <div class="coverage" aria-busy={coverage.isCounting.value}>
      {file && problems.length > 0 && (
        <p class="notice tone-warning" role="status">
          <Icon name="warning" />
          <span>The report has problems: {problems.join(", ")}.</span>
          <button type="button" class="link" onClick={() => coverage.closeSource()}>
            Show them
          </button>
        </p>
      )}
      {file && <SourceView coverage={coverage} {...latest} file={file} />}
      {/* It stays, so that the user comes back to the same page of a list. */}
      <div
        class="coverage-overview"
        hidden={!!file}
        onFocusIn={({ target }) => {
          lastFocused.current = target as HTMLElement;
        }}
      >
        <Overview session={session} {...latest} />
      </div>
      {session.isSample && <SampleLinks viewer={viewer} />}
    </div>
  );
}

function Overview({
  session,
  document,
  overview,
}: {
  session: Session;
  document: CoverageDocument;
  overview: CoverageOverview;
}) {
  const { coverage, files } = session;
  const [tab, stored, wanted] = [
    coverage.tab.value,
    files.storedCoverage.value,
    coverage.place.value?.path,
  ];
  const withSource = overview.files.filter(({ source_status }) => source_status === "used").length;
  const findings = useMemo(
    () => ({
      // Inspect lists the files that were set aside.
      diagnostics: overview.diagnostics.filter(
        ({ file, code }) => file === null && code !== "set-aside",
      ),
      inputs: overview.diagnostics.flatMap((found) =>
        found.file === null ? [] : { name: found.file, diagnostics: [found] },
      ),
    }),
    [overview],
  );
  return (
    <>
      <header class="coverage-heading">
        <h2>Coverage</h2>
        <p>
          {stored
            ? stored.input.name
            : `${quantity(files.programs.value.length, "program")}, ${quantity(coverage.runs.value.length, "profile")}`}
          {withSource > 0 &&
            withSource < overview.files.length &&
            `, ${exact(withSource)} of ${quantity(overview.files.length, "source")}`}
        </p>
        {stored && (
          <button type="button" class="quiet" onClick={() => session.remove(stored)}>
            Remove
          </button>
        )}
        {overview.has_figures && <Exports document={document} hasSources={withSource > 0} />}
      </header>
      <GroupedDiagnostics session={session} findings={findings} />
      {overview.has_figures && (
        <>
          {wanted !== undefined && (
            <p class="notice tone-warning" role="alert">
              <Icon name="warning" />
              <span>
                No single file of the report has a path that ends in <code>{wanted}</code>.
              </span>
            </p>
          )}
          <Totals overview={overview} />
          {withSource === 0 && overview.files.length > 0 && (
            <p class="card source-absent">
              <span>
                Drop the project's folder to read the code. Only the files that the programs name
                are read.
              </span>
              <SourcesButton coverage={coverage} />
            </p>
          )}
          <PathFilter coverage={coverage} overview={overview} />
          <Tabs
            label="Views of the coverage"
            tabs={TABS}
            current={tab}
            onChoose={(id) => {
              coverage.tab.value = id;
            }}
          >
            {tab === "files" && !coverage.shownFile.value && (
              <FileTable coverage={coverage} overview={overview} />
            )}
            {tab === "treemap" && <CoverageTreemap coverage={coverage} overview={overview} />}
            {tab === "gaps" && (
              <Gaps coverage={coverage} document={document} root={overview.root} />
            )}
            {tab === "changes" && <Changes session={session} overview={overview} />}
          </Tabs>
        </>
      )}
    </>
  );
}
