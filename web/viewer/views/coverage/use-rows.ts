import { useState } from "preact/hooks";
import type { Range } from "../../../engine/types.ts";
import { usePaging } from "../pager.tsx";
import { useAnswer } from "../use-answer.ts";

/** A list of the core's, a page at a time. Its length comes with each page. */
export function useRows<T>(
  load: (range: Range, signal: AbortSignal) => Promise<{ total: number; rows: T[] }>,
  pageSize: number,
  subject?: unknown,
) {
  const [total, setTotal] = useState(0);
  const paging = usePaging(total, pageSize, subject);
  const { first } = paging;
  const { value, failure, retry } = useAnswer(
    async (signal) => {
      const page = await load({ first, count: pageSize }, signal);
      setTotal(page.total);
      return { ...page, first };
    },
    [first, subject],
  );
  return { page: value, paging, failure, retry };
}
