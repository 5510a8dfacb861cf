import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A ref for a detail, which is scrolled into view whenever `subject` changes. In a narrow viewer it
 * opens below its table, where it could go unnoticed.
 */
export function useRevealed(subject: unknown) {
  const detail = useRef<HTMLElement>(null);
  useLayoutEffect(() => detail.current?.scrollIntoView({ block: "nearest" }), [subject]);
  return detail;
}
