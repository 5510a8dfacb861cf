import { useState } from "preact/hooks";
import { exact } from "../format.ts";
import { Icon } from "./icon.tsx";

interface Paging {
  /** From 0. */
  page: number;
  pages: number;
  turnTo(page: number): void;
}

/** Goes back to the `home` page when `subject` changes. */
export function usePaging(total: number, pageSize: number, subject?: unknown, home = 0) {
  const [place, setPlace] = useState({ page: home, subject });
  const pages = Math.ceil(total / pageSize);
  const within = (page: number) => Math.max(0, Math.min(page, pages - 1));
  const page = place.subject === subject ? within(place.page) : home;
  const first = page * pageSize;
  return {
    page,
    pages,
    first,
    turnTo: (wanted: number) => setPlace({ page: within(wanted), subject }),
    of: <T,>(items: readonly T[]) => items.slice(first, first + pageSize),
  };
}

export function Pager({ paging: { page, pages, turnTo } }: { paging: Paging }) {
  if (pages <= 1) return null;
  return (
    <div class="pager">
      <button type="button" aria-label="Previous page" onClick={() => turnTo(page - 1)}>
        <Icon name="previous" />
      </button>
      <input
        type="number"
        aria-label="Page"
        min={1}
        max={pages}
        value={page + 1}
        onChange={(event) => turnTo(Math.trunc(Number(event.currentTarget.value)) - 1)}
      />
      of {exact(pages)}
      <button type="button" aria-label="Next page" onClick={() => turnTo(page + 1)}>
        <Icon name="next" />
      </button>
    </div>
  );
}
