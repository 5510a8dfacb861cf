import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const HEIGHT = 420;
const HEADING_HEIGHT = 22;
const GAP = 2;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Look {
  key: string;
  kind: string;
  label: string;
  figure: string;
  /** What the pointer is told, under the label. */
  title: string;
  hue: number;
}

interface Props<T> {
  tiles: T[];
  sizeOf(tile: T): number;
  tilesIn(tile: T): T[];
  /** `index` is that of the outer tile. */
  lookOf(tile: T, index: number): Look;
  onOpen(tile: T): void;
}

/** A treemap of two levels. */
export function Tiles<T>({ tiles, sizeOf, tilesIn, lookOf, onOpen }: Props<T>) {
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  function layOut(some: T[], within: Box): (Box & { tile: T })[] {
    const root = hierarchy<T | T[]>(some, (node) => (Array.isArray(node) ? node : undefined)).sum(
      (node) => (Array.isArray(node) ? 0 : sizeOf(node)),
    );
    const layout = treemap<T | T[]>()
      .tile(treemapSquarify.ratio(1.8))
      .size([within.width, within.height])
      .paddingInner(GAP)
      .round(true);
    return (layout(root).children ?? []).map(({ data, x0, x1, y0, y1 }) => ({
      tile: data as T,
      left: within.left + x0,
      top: within.top + y0,
      width: x1 - x0,
      height: y1 - y0,
    }));
  }

  function draw({ tile, ...box }: Box & { tile: T }, index: number, isNested: boolean) {
    const { key, kind, label, figure, title, hue } = lookOf(tile, index);
    const hasRoom = box.width >= 36 && box.height >= 18;
    const pixels = Object.fromEntries(
      Object.entries(box).map(([side, length]) => [side, `${length}px`]),
    );
    return (
      <button
        key={key}
        type="button"
        class={`tile tile-${kind}${isNested ? " nested" : ""}`}
        style={{ ...pixels, "--hue": hue }}
        // The keyboard reaches the inner tiles by zooming in.
        tabIndex={isNested ? -1 : 0}
        title={`${label}\n${title}`}
        aria-label={`${label} ${figure}`}
        onClick={() => onOpen(tile)}
      >
        {hasRoom && <span>{label}</span>} {hasRoom && box.width >= 90 && <small>{figure}</small>}
      </button>
    );
  }

  return (
    <div ref={canvas} class="tiles" style={{ height: `${HEIGHT}px` }}>
      {layOut(tiles, { left: 0, top: 0, width, height: HEIGHT }).flatMap((placed, index) => {
        const inner = {
          left: placed.left + 3,
          top: placed.top + HEADING_HEIGHT,
          width: placed.width - 6,
          height: placed.height - HEADING_HEIGHT - 3,
        };
        const nested =
          inner.width >= 50 && inner.height >= 24 ? layOut(tilesIn(placed.tile), inner) : [];
        return [draw(placed, index, false), ...nested.map((one) => draw(one, index, true))];
      })}
    </div>
  );
}
