import { useLayoutEffect, useRef, useState } from "preact/hooks";

export const LINE_HEIGHT = 20;
/** The window moves by this many rows at a time, and reaches as far beyond the view. */
const STEP = 8;

/**
 * Which rows of a source are in view. They are equally high, but a panel of any height can be open
 * under one. Each panel is a child of the content with a `data-row`, and is always drawn.
 */
export function useLineWindow(count: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [[first, end], setWindow] = useState([0, 8 * STEP]);

  const panels = () =>
    [...(scroller.current?.querySelectorAll<HTMLElement>(":scope > * > [data-row]") ?? [])].map(
      (panel) => ({
        row: Number(panel.dataset.row),
        height: panel.offsetHeight,
      }),
    );

  function rowAt(y: number): number {
    let above = 0;
    for (const { row, height } of panels()) {
      const top = (row + 1) * LINE_HEIGHT + above;
      if (y < top) break;
      if (y < top + height) return row;
      above += height;
    }
    return Math.floor((y - above) / LINE_HEIGHT);
  }

  function update() {
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    const step = (y: number) => Math.floor(rowAt(y) / STEP);
    const next = [
      Math.max(0, step(scrollTop) - 1) * STEP,
      (step(scrollTop + clientHeight) + 2) * STEP,
    ] as const;
    setWindow((now) => (now[0] === next[0] && now[1] === next[1] ? now : [...next]));
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(update);
    for (const element of [scroller.current, scroller.current?.firstElementChild])
      if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  /** A row just beyond the view comes to its edge, and one further off to its upper third. */
  function reveal(row: number) {
    const element = scroller.current;
    if (!element) return;
    const top = panels().reduce(
      (y, panel) => y + (panel.row < row ? panel.height : 0),
      row * LINE_HEIGHT,
    );
    const { scrollTop, clientHeight } = element;
    const nearest = Math.min(top, Math.max(scrollTop, top + LINE_HEIGHT - clientHeight));
    element.scrollTop =
      Math.abs(nearest - scrollTop) <= LINE_HEIGHT ? nearest : top - clientHeight / 3;
    update();
  }

  return {
    scroller,
    first: Math.min(first, count),
    end: Math.min(end, count),
    onScroll: update,
    reveal,
  };
}
