import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Layer, Tile, Treemap } from "../../../engine/types.ts";
import { exact, hueOf, percent, share, withGroupedDigits } from "../../format.ts";
import type { OpenFile } from "../../state/open-file.ts";
import { Icon } from "../icon.tsx";
import { Interrupted } from "../interrupted.tsx";
import { useAnswer } from "../use-answer.ts";

const HEIGHT = 420;
const HEADING_HEIGHT = 22;
const GAP = 2;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

function layOut(tiles: Tile[], within: Box): (Box & { tile: Tile })[] {
  const root = hierarchy<Tile | Tile[]>(tiles, (node) =>
    Array.isArray(node) ? node : undefined,
  ).sum((node) => (Array.isArray(node) ? 0 : Number(node.total)));
  const layout = treemap<Tile | Tile[]>()
    .tile(treemapSquarify.ratio(1.8))
    .size([within.width, within.height])
    .paddingInner(GAP)
    .round(true);
  return (layout(root).children ?? []).map(({ data, x0, x1, y0, y1 }) => ({
    tile: data as Tile,
    left: within.left + x0,
    top: within.top + y0,
    width: x1 - x0,
    height: y1 - y0,
  }));
}

export function TreemapCard({ file, layer }: { file: OpenFile; layer: Layer }) {
  const zoom = file.zoom.value;
  const { value, failure, retry } = useAnswer(
    async (signal) => ({
      ...zoom,
      map: await file.profile.treemap(layer, zoom.group, zoom.skipped, signal),
    }),
    [file, layer, zoom],
  );
  const crumbs = useRef<HTMLElement>(null);

  function open({ kind, id, skipped = 0 }: Pick<Tile, "kind" | "id" | "skipped">) {
    if (kind === "function") return file.showFunction(id);
    // The button that was pressed is about to go.
    crumbs.current?.focus({ preventScroll: true });
    file.zoom.value = { group: id, skipped };
  }

  const path = [{ id: 0, label: "All" }, ...(value?.map.path ?? [])];
  return (
    <section class="card listing treemap" aria-label="Treemap">
      <header>
        <h3>Where the counts are</h3>
        <nav ref={crumbs} aria-label="Zoom" tabIndex={-1}>
          {path.map(({ id, label }, i) => (
            <span key={id}>
              {i > 0 && <Icon name="next" />}
              <button type="button" class="link" onClick={() => open({ kind: "group", id })}>
                {label}
              </button>
            </span>
          ))}
          {!!value?.skipped && (
            <span>
              <Icon name="next" />
              after the largest {exact(value.skipped)}
            </span>
          )}
        </nav>
        {value && value.group !== 0 && (
          <span class="note">{percent(value.map.share)} of all counts</span>
        )}
      </header>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {!value && !failure && <p class="placeholder">Grouping the functions…</p>}
      {value?.map.tiles.length === 0 && <p class="placeholder">Nothing here was executed.</p>}
      {!!value?.map.tiles.length && <Tiles map={value.map} onOpen={open} />}
    </section>
  );
}

function Tiles({ map, onOpen }: { map: Treemap; onOpen(tile: Tile): void }) {
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  function draw({ tile, ...box }: Box & { tile: Tile }, hue: number, isNested: boolean) {
    const part = percent(share(tile.total, map.total));
    const label = tile.kind === "rest" ? withGroupedDigits(tile.label) : tile.label;
    const hasRoom = box.width >= 36 && box.height >= 18;
    const pixels = Object.fromEntries(
      Object.entries(box).map(([side, length]) => [side, `${length}px`]),
    );
    return (
      <button
        key={`${tile.kind} ${tile.id}`}
        type="button"
        class={`tile tile-${tile.kind}${isNested ? " nested" : ""}`}
        style={{ ...pixels, "--hue": hue }}
        // The keyboard reaches the inner tiles by zooming in.
        tabIndex={isNested ? -1 : 0}
        title={`${label}\n${exact(tile.total)} counts, ${part}`}
        aria-label={`${label} ${part}`}
        onClick={() => onOpen(tile)}
      >
        {hasRoom && <span>{label}</span>} {hasRoom && box.width >= 90 && <small>{part}</small>}
      </button>
    );
  }

  return (
    <div ref={canvas} class="tiles" style={{ height: `${HEIGHT}px` }}>
      {layOut(map.tiles, { left: 0, top: 0, width, height: HEIGHT }).flatMap((placed, index) => {
        const inner = {
          left: placed.left + 3,
          top: placed.top + HEADING_HEIGHT,
          width: placed.width - 6,
          height: placed.height - HEADING_HEIGHT - 3,
        };
        const nested =
          inner.width >= 50 && inner.height >= 24 ? layOut(placed.tile.tiles ?? [], inner) : [];
        return [
          draw(placed, hueOf(index), false),
          ...nested.map((one) => draw(one, hueOf(index), true)),
        ];
      })}
    </div>
  );
}
