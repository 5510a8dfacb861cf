import type { ComponentChildren } from "preact";
import type { Range } from "../../engine/types.ts";
import { exact } from "../format.ts";
import { Interrupted } from "./interrupted.tsx";
import { Pager, usePaging } from "./pager.tsx";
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
  const paging = usePaging(total, pageSize);
  const { first } = paging;
  const { value, failure, retry } = useAnswer(
    async (signal) => ({ first, items: await load({ first, count: pageSize }, signal) }),
    [first],
  );

  return (
    <section class="paged" aria-label={title}>
      <header>
        <h5 class="eyebrow">
          {title} <span>{exact(total)}</span>
        </h5>
        <Pager paging={paging} />
      </header>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {value && children(value.items, value.first)}
    </section>
  );
}
