import { useLayoutEffect, useRef } from "preact/hooks";
import type { Profile } from "../../engine/engine.ts";
import type { Summary } from "../../engine/types.ts";
import { exact } from "../format.ts";
import type { FunctionList } from "../state/function-list.ts";
import { FunctionDetail } from "./function-detail.tsx";
import { FunctionTable } from "./function-table.tsx";
import { Interrupted } from "./interrupted.tsx";
import { SearchBox } from "./search-box.tsx";

interface Props {
  profile: Profile;
  list: FunctionList;
  summary: Summary;
}

export function Functions({ profile, list, summary }: Props) {
  useLayoutEffect(() => {
    list.reload();
    return () => list.dispose();
  }, [list]);

  const section = useRef<HTMLElement>(null);
  const results = list.results.value;
  const failure = list.failure.value;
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
          {results?.query.search && `${exact(results.total)} of `}
          {exact(summary.functions)}
        </span>
        <SearchBox
          label="Search functions"
          value={list.query.value.search}
          onInput={(text) => list.search(text)}
        />
      </header>
      {failure && <Interrupted error={failure.error} retry={() => list.reload()} />}
      <div class="panes">
        <div class="table-pane">
          <FunctionTable list={list} summary={summary} />
          {!results && !failure && <p class="placeholder">Reading…</p>}
          {results?.total === 0 && (
            <p class="placeholder">
              {results.query.search ? "No function matches." : "This profile has no functions."}
            </p>
          )}
        </div>
        {selectedId !== undefined && (
          <FunctionDetail profile={profile} id={selectedId} onClose={closeDetail} />
        )}
      </div>
    </section>
  );
}
