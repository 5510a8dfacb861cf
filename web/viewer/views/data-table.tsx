import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Tables } from "../../engine/documents.ts";
import type { Column, Row } from "../../engine/types.ts";
import { brief, exact, percent } from "../format.ts";
import { ExportButtons, type Selection } from "./export-buttons.tsx";
import { Interrupted } from "./interrupted.tsx";
import { Pager, usePaging } from "./pager.tsx";
import { useAnswer } from "./use-answer.ts";

interface Props<Table> {
  title: string;
  source: Tables<Table>;
  table: Table;
  pageSize?: number;
  /** What stands in place of no rows. */
  emptiness: string;
  controls?: ComponentChildren;
  selectedId?: number;
  /** Makes the name of each row that has an id a button. */
  onChoose?(row: Row & { id: number }): void;
  onRows?(rows: Row[]): void;
}

/** A card with one of the core's tables, a page at a time. */
export function DataTable<Table extends Selection>(props: Props<Table>) {
  const { title, source, table, pageSize = 12, selectedId, onChoose } = props;
  const question = JSON.stringify(table);
  const [total, setTotal] = useState(0);
  const paging = usePaging(total, pageSize, question);
  const { value, failure, retry } = useAnswer(
    (signal) => source.page(table, { first: paging.first, count: pageSize }, signal),
    [source, question, paging.first],
  );
  useLayoutEffect(() => {
    if (!value) return;
    setTotal(value.total);
    props.onRows?.(value.rows);
  }, [value]);
  const columns = value?.columns.filter(({ type }) => type !== "detail") ?? [];

  return (
    <section class="card listing data-table" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <span class="matches">{value && exact(value.total)}</span>
        {props.controls}
        <ExportButtons
          name={title}
          selection={table}
          write={(format) => source.export(table, format)}
        />
      </header>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {!value && !failure && <p class="placeholder">Working…</p>}
      {value?.total === 0 && <p class="placeholder">{props.emptiness}</p>}
      {value && value.total > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <div class="sideways" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {columns.map(({ id, label, type }) => (
                  <th key={id} scope="col" class={`is-${type}`}>
                    {label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {value.rows.map((row, i) => (
                <tr key={i} aria-current={selectedId !== undefined && row.id === selectedId}>
                  {columns.map((column) => (
                    <Cell key={column.id} column={column} row={row} onChoose={onChoose} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <Pager paging={paging} />
    </section>
  );
}

function Cell({
  column: { id, type },
  row,
  onChoose,
}: { column: Column; row: Row } & Pick<Props<unknown>, "onChoose">) {
  const value = row[id];
  const rowId = row.id;
  if (value === null) return <td class={`is-${type}`}>–</td>;
  if (typeof value === "bigint")
    return (
      <td class="is-count" title={exact(value)}>
        {brief(value)}
      </td>
    );
  if (typeof value === "number") {
    return type === "share" ? (
      <td class="is-share heat" style={{ "--share": value }}>
        {percent(value)}
      </td>
    ) : (
      <td class="is-number">{exact(value)}</td>
    );
  }
  const text = String(value);
  return (
    <td class={`is-${type}`} title={text}>
      {type === "status" ? (
        <span class={`tag status-${text}`}>{text}</span>
      ) : type === "function" && onChoose && rowId !== undefined ? (
        <button type="button" class="link" onClick={() => onChoose({ ...row, id: rowId })}>
          {text}
        </button>
      ) : (
        text
      )}
    </td>
  );
}
