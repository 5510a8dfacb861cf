import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { FileReport } from "../../engine/types.ts";
import { exact, quantity } from "../format.ts";
import { type Entry, type EntryStatus, type FileSet, statusOf } from "../state/file-set.ts";
import type { Viewer } from "../state/viewer.ts";
import { Icon } from "./icon.tsx";
import { SearchBox } from "./search-box.tsx";
import { STATUS_LABELS } from "./status.tsx";
import { useVirtualRows } from "./use-virtual-rows.ts";

const ROW_HEIGHT = 52;
const FILES_WORTH_SEARCHING = 10;

export function FileList({ viewer }: { viewer: Viewer }) {
  const { files } = viewer;
  const entries = files.entries.value;
  const tally = files.tally.value;
  const [search, setSearch] = useState("");
  const [only, setOnly] = useState<EntryStatus>();
  const shown = useMemo(() => {
    const text = search.toLowerCase();
    return entries.filter(
      (entry) => (!only || statusOf(entry) === only) && entry.name.toLowerCase().includes(text),
    );
  }, [entries, search, only]);
  const statuses = (Object.keys(STATUS_LABELS) as EntryStatus[]).filter(
    (status) => tally[status] > 0 || status === only,
  );

  // Files that were just opened must not hide behind a filter.
  useLayoutEffect(() => {
    setSearch("");
    setOnly(undefined);
  }, [entries.length]);

  return (
    <section class="card file-list" aria-label="File list">
      <header>
        <h2>{quantity(entries.length, "file")}</h2>
        {entries.length > 1 &&
          statuses.map((status) => (
            <button
              key={status}
              type="button"
              class={`badge tone-${status}`}
              title={`Show only: ${STATUS_LABELS[status]}`}
              aria-pressed={only === status}
              onClick={() => setOnly(only === status ? undefined : status)}
            >
              <Icon name={status} />
              <span class="visually-hidden">{STATUS_LABELS[status]}: </span>
              {exact(tally[status])}
            </button>
          ))}
        {entries.length > FILES_WORTH_SEARCHING && (
          <SearchBox label="Filter files" value={search} onInput={setSearch} />
        )}
        {tally.unchecked > 0 && !files.checking.value && (
          <button type="button" class="resume" onClick={() => viewer.resume()}>
            Check the remaining {quantity(tally.unchecked, "file")}
          </button>
        )}
      </header>
      {shown.length > 0 ? (
        <Options files={files} shown={shown} />
      ) : (
        <p class="placeholder">No file matches.</p>
      )}
    </section>
  );
}

function Options({ files, shown }: { files: FileSet; shown: Entry[] }) {
  const selectedId = files.selectedId.value;
  const active = useMemo(() => shown.findIndex(({ id }) => id === selectedId), [shown, selectedId]);
  const select = (index: number) => {
    files.selectedId.value = shown[index]?.id ?? selectedId;
  };
  const rows = useVirtualRows({
    count: shown.length,
    rowHeight: ROW_HEIGHT,
    active,
    onMove: select,
  });
  useLayoutEffect(() => rows.reveal(Math.max(0, active)), [selectedId]);

  return (
    <div
      {...rows.scroller}
      class="scroller"
      role="listbox"
      tabIndex={0}
      aria-label="Files"
      aria-activedescendant={rows.activeIsDrawn ? `file-${selectedId}` : undefined}
    >
      <div {...rows.content}>
        {shown.slice(rows.first, rows.end).map((entry, i) => (
          // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys.
          <div
            key={entry.id}
            id={`file-${entry.id}`}
            class="row file"
            role="option"
            aria-selected={entry.id === selectedId}
            aria-posinset={rows.first + i + 1}
            aria-setsize={shown.length}
            onClick={() => select(rows.first + i)}
          >
            <FileLabel entry={entry} />
          </div>
        ))}
      </div>
    </div>
  );
}

function gist({ status, diagnostics, format, format_label, functions }: FileReport): string {
  const fault = diagnostics.find(({ severity }) => severity === status)?.code;
  if (!fault) return `${format_label} · ${quantity(functions ?? 0, "function")}`;
  return format ? `${fault} · ${format_label}` : fault;
}

function FileLabel({ entry }: { entry: Entry }) {
  const { name, report } = entry;
  const status = statusOf(entry);
  return (
    <>
      <Icon name={status} />
      <span class="file-name" title={name}>
        <bdi>{name}</bdi>
      </span>
      <span class="file-facts">
        {report && <span class="visually-hidden">{STATUS_LABELS[status]}: </span>}
        {report ? gist(report) : STATUS_LABELS.unchecked}
      </span>
    </>
  );
}
