import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { contentHeight, rowWindow, scrollTopShowing } from "../row-geometry.ts";

interface Options {
  count: number;
  rowHeight: number;
  /** The height of a sticky header inside the scrolling element. */
  headerHeight?: number;
  /** The row that the keyboard is on, or -1. */
  active: number;
  onMove(index: number): void;
}

/** Draws only the rows in view, and moves through all of them by keyboard. */
export function useVirtualRows({ count, rowHeight, headerHeight = 0, active, onMove }: Options) {
  const ref = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const [height, setHeight] = useState(0);
  const geometry = { count, rowHeight, viewport: Math.max(rowHeight, height - headerHeight) };
  const { first, end, top } = rowWindow(geometry, scrollTop);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setHeight(element.clientHeight));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  // The observer reports a frame late, and a list's height follows its count.
  useLayoutEffect(() => setHeight(ref.current?.clientHeight ?? 0), [count]);

  function reveal(index: number) {
    const element = ref.current;
    if (!element) return;
    const viewport = element.clientHeight - headerHeight;
    element.scrollTop = scrollTopShowing({ ...geometry, viewport }, element.scrollTop, index);
    setScrollTop(element.scrollTop);
  }

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.floor(geometry.viewport / rowHeight);
    const targets: Record<string, number> = {
      ArrowDown: active + 1,
      ArrowUp: active - 1,
      PageDown: active + page,
      PageUp: active - page,
      Home: 0,
      End: count - 1,
      Enter: active,
      " ": active,
    };
    const target = targets[event.key];
    if (target === undefined || event.target !== ref.current || count === 0) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(target, count - 1));
    reveal(index);
    onMove(index);
  }

  return {
    first,
    end,
    indices: Array.from({ length: end - first }, (_, i) => first + i),
    activeIsDrawn: active >= first && active < end,
    reveal,
    scroller: {
      ref,
      onKeyDown,
      onScroll: () => setScrollTop(ref.current?.scrollTop ?? 0),
      style: { "--row-height": `${rowHeight}px`, "--header-height": `${headerHeight}px` },
    },
    content: {
      class: "virtual-rows",
      style: { height: `${contentHeight(geometry)}px`, "--first-row-top": `${top}px` },
    },
  };
}
