import { useState } from "preact/hooks";
import type { Comparison } from "../../../engine/documents.ts";
import type { ChangeStatus, Figures, Row } from "../../../engine/types.ts";
import { exact } from "../../format.ts";
import type { Compare } from "../../state/compare.ts";
import { trimmed } from "../../state/function-list.ts";
import { Choice } from "../choice.tsx";
import { DataTable } from "../data-table.tsx";
import { Facts } from "../facts.tsx";
import { SearchBox } from "../search-box.tsx";
import { useRevealed } from "../use-revealed.ts";
import { hasOnlyLostCounts } from "./gist.ts";

const STATUSES: ChangeStatus[] = ["changed", "stale", "renamed", "added", "removed", "same"];

const ORDERS = [
  { id: "difference", label: "By difference" },
  { id: "loss", label: "By counts lost" },
] as const;

export function Changes({
  compare,
  comparison,
  figures,
  isOfSamples,
}: {
  compare: Compare;
  comparison: Comparison;
  figures: Figures;
  isOfSamples: boolean;
}) {
  const { sort = hasOnlyLostCounts(figures) ? "loss" : "difference", ...chosen } =
    compare.query.value;
  const query = { ...chosen, sort };
  const [selected, setSelected] = useState<Row>();
  const filters = STATUSES.filter(
    (id) => figures.statuses[id].functions > 0 || id === query.filter,
  ).map((id) => ({
    id,
    label: `${exact(figures.statuses[id].functions)} ${id}`,
  }));

  function openSought(rows: Row[]) {
    const sought = compare.sought;
    const row = rows.find(
      ({ name, base_name }) => sought !== undefined && (name === sought || base_name === sought),
    );
    if (row) setSelected(row);
  }

  return (
    <>
      <Choice
        label="Status"
        options={[{ id: "", label: "All differences" }, ...filters]}
        current={query.filter}
        onChoose={(filter) => compare.ask({ filter })}
      />
      <div class="change-panes">
        <DataTable
          title="Differences"
          source={comparison}
          table={{ table: "changes", ...trimmed(query) }}
          pageSize={20}
          emptiness={
            query.search || query.filter
              ? "No function matches."
              : "The two profiles have the same counts."
          }
          selectedId={selected?.id}
          onChoose={setSelected}
          onRows={openSought}
          controls={
            <>
              <Choice
                label="Order"
                options={ORDERS}
                current={query.sort}
                onChoose={(sort) => compare.ask({ sort })}
              />
              <SearchBox
                label="Search"
                value={query.search}
                onInput={(search) => compare.ask({ search })}
              />
            </>
          }
        />
        {selected?.id !== undefined && (
          <SideBySide
            comparison={comparison}
            id={selected.id}
            row={selected}
            isOfSamples={isOfSamples}
          />
        )}
      </div>
    </>
  );
}

function SideBySide(props: { comparison: Comparison; id: number; row: Row; isOfSamples: boolean }) {
  const { comparison, id, row, isOfSamples } = props;
  const heading = useRevealed(id);
  const code = (text: unknown) => typeof text === "string" && <code>{text}</code>;
  const hashesDiffer = row.base_hash !== row.new_hash;
  const hasHashes = !isOfSamples || row.status === "stale";
  const facts = [
    {
      label: "Status",
      value: `${row.status}${row.renamed_by ? `${row.status === "stale" ? ", and renamed" : ""} by its ${row.renamed_by}` : ""}`,
    },
    { label: "Base name", value: code(row.base_name) },
    { label: "Stored name", value: row.name !== row.function && code(row.name) },
    { label: hashesDiffer ? "Base hash" : "Hash", value: hasHashes && code(row.base_hash) },
    { label: "New hash", value: hasHashes && hashesDiffer && code(row.new_hash) },
  ];
  return (
    <div class="side-by-side">
      <section ref={heading} class="card" aria-label="Compared function">
        <h3>{String(row.function)}</h3>
        <Facts facts={facts} />
        {row.status === "stale" && (
          <p class="note">
            Its control flow has changed, so counters with one number may count different things.
          </p>
        )}
      </section>
      <DataTable
        title={isOfSamples ? "Lines" : "Counters"}
        source={comparison}
        table={{ table: "counters", subject: id }}
        pageSize={15}
        emptiness="There are none."
      />
    </div>
  );
}
