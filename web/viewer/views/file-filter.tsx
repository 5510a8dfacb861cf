import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { exact } from "../format.ts";
import { Icon } from "./icon.tsx";
import { SearchBox } from "./search-box.tsx";
import { STATUSES, type Status } from "./status.tsx";

const FILES_WORTH_SEARCHING = 10;

/** Narrows a list of files by status and by name. `controls` belong in the list's header. */
export function useFileFilter<T extends { name: string }>(
  files: readonly T[],
  statusOf: (file: T) => Status,
  label: string,
) {
  const [search, setSearch] = useState("");
  const [only, setOnly] = useState<Status>();
  const shown = useMemo(() => {
    const text = search.trim().toLowerCase();
    return files.filter(
      (file) => (!only || statusOf(file) === only) && file.name.toLowerCase().includes(text),
    );
  }, [files, search, only]);
  const tally = useMemo(() => {
    const tally = new Map<Status, number>();
    for (const status of files.map(statusOf)) tally.set(status, (tally.get(status) ?? 0) + 1);
    return tally;
  }, [files]);
  const statuses = (Object.keys(STATUSES) as Status[]).filter(
    (status) => files.length > 1 && (tally.has(status) || status === only),
  );

  // Files that were just opened must not hide behind a filter.
  useLayoutEffect(() => {
    setSearch("");
    setOnly(undefined);
  }, [files.length]);

  const controls = (
    <>
      {statuses.map((status) => (
        <button
          key={status}
          type="button"
          class={`badge tone-${STATUSES[status].tone}`}
          title={`Show only: ${STATUSES[status].label}`}
          aria-pressed={only === status}
          onClick={() => setOnly(only === status ? undefined : status)}
        >
          <Icon name={STATUSES[status].tone} />
          <span class="visually-hidden">{STATUSES[status].label}: </span>
          {exact(tally.get(status) ?? 0)}
        </button>
      ))}
      {files.length > FILES_WORTH_SEARCHING && (
        <SearchBox label={label} value={search} onInput={setSearch} />
      )}
    </>
  );
  return { shown, controls, key: `${only} ${search}` };
}
