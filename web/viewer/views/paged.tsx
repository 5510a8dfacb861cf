import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Range } from "../../engine/types.ts";
import { exact } from "../format.ts";
import { Icon } from "./icon.tsx";
import { Interrupted } from "./interrupted.tsx";
import { useAnswer } from "./use-answer.ts";

interface Props<T> {
  title: string;
  total: number;
  pageSize: number;
  load(range: Range, signal: AbortSignal): Promise<T[]>;
  children(items: T[], first: number): ComponentChildren;
}

/** A titled part of a function, a page at a time: one function can have a million counters. */
export function Paged<T>({ title, total, pageSize, load, children }: Props<T>) {
  const [page, setPage] = useState(0);
  const pages = Math.ceil(total / pageSize);
  const turnTo = (wanted: number) => setPage(Math.max(0, Math.min(wanted, pages - 1)));
  const { value, failure, retry } = useAnswer(
    async (signal) => {
      const first = page * pageSize;
      return { first, items: await load({ first, count: pageSize }, signal) };
    },
    [page],
  );

  return (
    <section class="paged" aria-label={title}>
      <header>
        <h5 class="eyebrow">
          {title} <span>{exact(total)}</span>
        </h5>
        {pages > 1 && (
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
        )}
      </header>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {value && children(value.items, value.first)}
    </section>
  );
}
