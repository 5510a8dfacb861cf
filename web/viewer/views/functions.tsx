import { useLayoutEffect } from "preact/hooks";
import type { FunctionFilter, FunctionRow, Layer, Summary } from "../../engine/types.ts";
import { exact } from "../format.ts";
import { trimmed } from "../state/function-list.ts";
import type { OpenFile } from "../state/open-file.ts";
import { LAYERS } from "./choice.tsx";
import { ExportButtons } from "./export-buttons.tsx";
import { FunctionDetail } from "./function-detail.tsx";
import { FunctionTable } from "./function-table.tsx";
import { Interrupted } from "./interrupted.tsx";
import { SearchBox } from "./search-box.tsx";
import { useRetry } from "./use-answer.ts";
import { useVisits } from "./use-visits.ts";

interface Props {
  file: OpenFile;
  summary: Summary;
  onCompare?(row: FunctionRow): void;
  onShowSource?(name: string): Promise<boolean>;
}

export function Functions({ file, summary, onCompare, onShowSource }: Props) {
  const { profile, list } = file;
  useLayoutEffect(() => {
    list.reload();
    return () => list.dispose();
  }, [list]);

  const results = list.results.value;
  const section = useVisits<HTMLElement>(file, !list.outdated.value);
  const isNarrowed =
    !!results &&
    (!!results.query.search?.trim() ||
      !!results.query.layer ||
      (results.query.filter ?? "all") !== "all");
  const filters: [FunctionFilter, string][] = [
    ["all", "All functions"],
    ["hot", "Hot"],
    ["never-run", summary.never_run_label],
  ];
  const failure = list.failure.value;
  const retry = useRetry(!!failure, () => list.reload());
  const selectedId = list.selectedId.value;

  function closeDetail() {
    list.selectedId.value = undefined;
    section.current?.querySelector<HTMLElement>("[role=grid]")?.focus();
  }

  return (
    <section ref={section} class="card functions" aria-label="Functions">
      <header>
        <h3>Functions</h3>
        <span class="matches" aria-live="polite">
          {isNarrowed && `${exact(results.total)} of `}
          {exact(summary.functions)}
        </span>
        <select
          aria-label="Filter functions"
          value={list.query.value.filter ?? "all"}
          onChange={(event) => list.filter(event.currentTarget.value as FunctionFilter)}
        >
          {filters.map(([id, label]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
        {summary.context_sensitive_functions > 0 && (
          <select
            aria-label="Records"
            value={list.query.value.layer ?? ""}
            onChange={(event) =>
              list.chooseLayer((event.currentTarget.value || undefined) as Layer | undefined)
            }
          >
            <option value="">All records</option>
            {LAYERS.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
        )}
        <SearchBox
          label="Search functions"
          value={list.query.value.search ?? ""}
          onInput={(text) => list.search(text)}
        />
        <ExportButtons
          name="Functions"
          selection={list.query.value}
          write={(format) =>
            profile.export({ table: "functions", ...trimmed(list.query.value) }, format)
          }
        />
      </header>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {summary.instrumentation === "ir" && results?.query.filter === "never-run" && (
        <p class="note caveat">
          These have no counts, which does not make them unused: in an IR profile, a function that
          was inlined before instrumentation has zeros however often it runs.
        </p>
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the key comes from the table or the detail. */}
      <div class="panes" onKeyDown={({ key }) => key === "Escape" && closeDetail()}>
        <div class="table-pane">
          <FunctionTable list={list} summary={summary} />
          {!results && !failure && <p class="placeholder">Reading…</p>}
          {results?.total === 0 && (
            <p class="placeholder">
              {isNarrowed ? "No function matches." : "This profile has no functions."}
            </p>
          )}
        </div>
        {selectedId !== undefined && (
          <FunctionDetail
            profile={profile}
            id={selectedId}
            onClose={closeDetail}
            onCompare={onCompare}
            onShowSource={onShowSource}
          />
        )}
      </div>
    </section>
  );
}
