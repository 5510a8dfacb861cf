// biome-ignore-all lint/a11y/useSemanticElements: a <table> cannot be its own scrolling, virtualised box.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus and names its active row.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid has the keys.
import { useLayoutEffect, useState } from "preact/hooks";
import type { FunctionRow, SortKey, Summary } from "../../engine/types.ts";
import { brief, exact, share } from "../format.ts";
import type { FunctionList } from "../state/function-list.ts";
import { Icon } from "./icon.tsx";
import { useVirtualRows } from "./use-virtual-rows.ts";

const ROW_HEIGHT = 30;
const HEADER_HEIGHT = 34;

export function FunctionTable({ list, summary }: { list: FunctionList; summary: Summary }) {
  const results = list.results.value;
  const count = results?.total ?? 0;
  // The keyboard can reach a row before its page has arrived, so the selection follows later.
  const [cursor, setCursor] = useState<{ index: number; of: unknown }>();
  const active = cursor && cursor.of === results?.query ? cursor.index : -1;
  const moveTo = (index: number) => setCursor({ index, of: results?.query });
  const activeId = list.row(active)?.id;
  const rows = useVirtualRows({
    count,
    rowHeight: ROW_HEIGHT,
    headerHeight: HEADER_HEIGHT,
    active,
    onMove: moveTo,
  });

  useLayoutEffect(() => rows.reveal(0), [results?.query]);
  useLayoutEffect(() => list.show(rows.first, rows.end), [results, rows.first, rows.end]);
  useLayoutEffect(() => {
    if (activeId !== undefined) list.selectedId.value = activeId;
  }, [cursor, activeId]);

  return (
    <div
      {...rows.scroller}
      class="scroller function-table"
      role="grid"
      tabIndex={0}
      aria-label="Functions"
      aria-rowcount={count + 1}
      aria-busy={list.outdated.value && !list.failure.value}
      aria-activedescendant={rows.activeIsDrawn ? `function-${active}` : undefined}
    >
      <div class="columns heading" role="row" aria-rowindex={1}>
        <Heading list={list} sort="name" label="Function" />
        <Heading list={list} sort="counters" label="Counters" />
        <Heading list={list} sort="first" label={summary.first_counter_label} />
        <Heading list={list} sort="max" label="Largest" />
        <Heading list={list} sort="total" label="Total" />
      </div>
      <div {...rows.content}>
        {rows.indices.map((index) => {
          const row = list.row(index);
          return (
            <div
              key={index}
              id={`function-${index}`}
              class={row?.max === 0n ? "columns row never-run" : "columns row"}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={row !== undefined && row.id === list.selectedId.value}
              onClick={() => moveTo(index)}
            >
              {row ? <Cells row={row} largest={summary.max_count} /> : <div role="gridcell">…</div>}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Heading({ list, sort, label }: { list: FunctionList; sort: SortKey; label: string }) {
  const { sort: current, descending } = list.query.value;
  const direction = descending ? "descending" : "ascending";
  return (
    <div
      class={`column-${sort}`}
      role="columnheader"
      aria-sort={current === sort ? direction : undefined}
    >
      <button type="button" onClick={() => list.cycleSort(sort)}>
        {label}
        {current === sort && <Icon name={descending ? "down" : "up"} />}
      </button>
    </div>
  );
}

function Cells({ row, largest }: { row: FunctionRow; largest: bigint }) {
  return (
    <>
      <div class="column-name" role="gridcell" title={row.demangled}>
        <span class="function-name">{row.demangled}</span>{" "}
        {row.context_sensitive && <span class="tag">context-sensitive</span>}{" "}
        {row.pseudo && <span class="tag">{row.pseudo}</span>}{" "}
        {row.file && <span class="source-file">{row.file}</span>}
      </div>
      <div class="column-counters" role="gridcell">
        {exact(row.counters)}
      </div>
      <div class="column-first" role="gridcell" title={exact(row.first)}>
        {brief(row.first)}
      </div>
      <div
        class="column-max heat"
        role="gridcell"
        title={exact(row.max)}
        style={{ "--share": share(row.max, largest) }}
      >
        {brief(row.max)}
      </div>
      <div class="column-total" role="gridcell" title={exact(row.total)}>
        {brief(row.total)}
      </div>
    </>
  );
}
