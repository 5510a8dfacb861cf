import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { CoverageOverview } from "../../../engine/types.ts";
import {
  type Arrangement,
  METRICS,
  missedOf,
  rowsOf,
  type TreeRow,
  treeOf,
  withoutRoot,
} from "../../file-tree.ts";
import { coveredOf, exact, percentCovered, quantity } from "../../format.ts";
import type { Coverage } from "../../state/coverage.ts";
import { Icon } from "../icon.tsx";
import { SearchBox } from "../search-box.tsx";
import { useVirtualRows } from "../use-virtual-rows.ts";
import { Bar } from "./figures.tsx";

const ROW_HEIGHT = 30;
/** A larger project starts with its folders closed. */
const MOST_FILES_UNFOLDED = 200;

export function FileTable({
  coverage,
  overview,
}: {
  coverage: Coverage;
  overview: CoverageOverview;
}) {
  const { files, root, totals } = overview;
  const [arrangement, isExpanded] = [coverage.arrangement.value, coverage.isExpanded.value];
  const [cameFrom] = useState(() => coverage.cameFrom && withoutRoot(coverage.cameFrom, root));
  const tree = useMemo(() => treeOf(files, root, arrangement), [overview, arrangement]);
  const rows = useMemo(() => {
    const isSearching = arrangement.search.trim() !== "";
    const isUnfolded = isSearching || files.length <= MOST_FILES_UNFOLDED;
    return rowsOf(
      tree,
      ({ id }) => isExpanded.get(id) ?? (isUnfolded || !!cameFrom?.startsWith(id)),
    );
  }, [tree, isExpanded]);
  const [activeId, setActiveId] = useState(cameFrom);
  const active = rows.findIndex(({ node }) => node.id === activeId);
  const virtual = useVirtualRows({
    count: rows.length,
    rowHeight: ROW_HEIGHT,
    headerHeight: ROW_HEIGHT,
    active,
    onMove: (index) => setActiveId(rows[index]?.node.id),
  });
  useLayoutEffect(() => {
    coverage.cameFrom = undefined;
    if (!cameFrom) return;
    virtual.reveal(Math.max(0, active));
    virtual.scroller.ref.current?.focus({ preventScroll: true });
  }, []);

  function arrange(change: Partial<Arrangement>) {
    coverage.arrangement.value = { ...arrangement, ...change };
    // A folder that was closed must not hide what is found.
    if (change.search !== undefined) coverage.isExpanded.value = new Map();
  }

  function open({ node, isExpanded: wasExpanded }: TreeRow, expands = !wasExpanded) {
    setActiveId(node.id);
    if (node.file) coverage.open({ path: node.file.path });
    else coverage.isExpanded.value = new Map(isExpanded).set(node.id, expands);
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = event.target === event.currentTarget ? rows[active] : undefined;
    virtual.scroller.onKeyDown(event);
    if (row && (event.key === "Enter" || event.key === " ")) open(row);
    if (row && !row.node.file && /^Arrow(Left|Right)$/.test(event.key))
      open(row, event.key === "ArrowRight");
  }

  const metrics = METRICS.filter(
    ({ id }) => id === "lines" || (id !== "regions" && totals[id].count > 0),
  );
  const columns = [
    { id: "name", label: "File" } as const,
    { id: "missed", label: "Missed lines" } as const,
    ...metrics,
  ];
  // biome-ignore-start lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: a virtual grid cannot be a table, and has its keys itself.
  return (
    <section class="card listing file-table" aria-label="Files">
      <header>
        <h3>{quantity(files.length, "file")}</h3>
        <span class="matches note" title={root}>
          <bdi>{root}</bdi>
        </span>
        <label class="switch">
          <input
            type="checkbox"
            checked={arrangement.hidesCovered}
            onChange={({ currentTarget }) => arrange({ hidesCovered: currentTarget.checked })}
          />
          Hide fully covered
        </label>
        <SearchBox
          label="Search files"
          value={arrangement.search}
          onInput={(search) => arrange({ search })}
        />
      </header>
      <div
        {...virtual.scroller}
        class="scroller"
        role="treegrid"
        aria-label="Coverage by file"
        aria-rowcount={rows.length + 1}
        aria-activedescendant={virtual.activeIsDrawn ? `coverage-row-${active}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div class="tree-columns heading" role="row" aria-rowindex={1}>
          {columns.map(({ id, label }) => {
            const isSorted = arrangement.sort === id;
            const isRising = arrangement.isReversed === (id === "missed");
            return (
              <div
                key={id}
                class={`tree-${id}`}
                role="columnheader"
                aria-sort={isSorted ? (isRising ? "ascending" : "descending") : undefined}
              >
                <button
                  type="button"
                  onClick={() =>
                    arrange({ sort: id, isReversed: isSorted && !arrangement.isReversed })
                  }
                >
                  {label}
                  {isSorted && <Icon name={isRising ? "up" : "down"} />}
                </button>
              </div>
            );
          })}
        </div>
        <div {...virtual.content} role="rowgroup">
          {rows.slice(virtual.first, virtual.end).map((row, i) => {
            const { node, depth } = row;
            const index = virtual.first + i;
            return (
              <div
                key={node.id}
                id={`coverage-row-${index}`}
                class={`row tree-columns${node.file ? "" : " is-folder"}`}
                role="row"
                aria-rowindex={index + 2}
                aria-level={depth + 1}
                aria-expanded={node.file ? undefined : row.isExpanded}
                aria-selected={index === active}
                onClick={() => open(row)}
              >
                <div class="tree-name" role="gridcell" style={{ "--depth": depth }} title={node.id}>
                  <Icon name={node.file ? "file" : "next"} />
                  <bdi>{node.name}</bdi>
                </div>
                <div class="tree-missed" role="gridcell">
                  {exact(missedOf(node.totals.lines))}
                </div>
                {metrics.map(({ id }) => (
                  <div
                    key={id}
                    class={`tree-${id}`}
                    role="gridcell"
                    title={coveredOf(node.totals[id])}
                  >
                    <Bar figure={node.totals[id]} />
                    <span>{percentCovered(node.totals[id])}</span>
                  </div>
                ))}
              </div>
            );
          })}
        </div>
      </div>
      {rows.length === 0 && (
        <p class="placeholder">
          {arrangement.search.trim()
            ? "No file matches."
            : files.length > 0
              ? "Everything is covered."
              : "There are no files."}
        </p>
      )}
    </section>
  );
  // biome-ignore-end lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: as above.
}
