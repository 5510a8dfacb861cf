import { useLayoutEffect, useRef } from "preact/hooks";
import type { OpenFile } from "../state/open-file.ts";

/** Brings a panel into view, and gives it the focus, when something elsewhere leads to it. */
export function useVisits<Panel extends HTMLElement>(file: OpenFile, isDrawn: boolean) {
  const panel = useRef<Panel>(null);
  const awaited = file.isAwaited.value;
  useLayoutEffect(() => {
    if (!awaited || !isDrawn) return;
    file.isAwaited.value = false;
    panel.current?.querySelector<HTMLElement>("[role=grid]")?.focus({ preventScroll: true });
    panel.current?.scrollIntoView({ block: "nearest" });
  }, [awaited, isDrawn]);
  return panel;
}
