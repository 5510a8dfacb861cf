import { useRef } from "preact/hooks";
import type { Tile, Treemap } from "../../../engine/types.ts";
import { exact, hueOf, percent, share, withGroupedDigits } from "../../format.ts";
import type { OpenFile } from "../../state/open-file.ts";
import { Icon } from "../icon.tsx";
import { Interrupted } from "../interrupted.tsx";
import { Tiles } from "../tiles.tsx";
import { useAnswer } from "../use-answer.ts";

interface Props {
  file: OpenFile;
  /** Of those that a profile has several of. */
  layer?: string;
  unit: "counts" | "samples";
  load(group: number, skipped: number, signal: AbortSignal): Promise<Treemap>;
  onFunction(id: number): void;
}

export function TreemapCard({ file, layer, unit, load, onFunction }: Props) {
  const zoom = file.zoom.value;
  const { value, failure, retry } = useAnswer(
    async (signal) => ({
      ...zoom,
      map: await load(zoom.group, zoom.skipped, signal),
    }),
    [file, layer, zoom],
  );
  const crumbs = useRef<HTMLElement>(null);

  function open({ kind, id, skipped = 0 }: Pick<Tile, "kind" | "id" | "skipped">) {
    if (kind === "function") return onFunction(id);
    // The button that was pressed is about to go.
    crumbs.current?.focus({ preventScroll: true });
    file.zoom.value = { group: id, skipped };
  }

  const path = [{ id: 0, label: "All" }, ...(value?.map.path ?? [])];
  return (
    <section class="card listing treemap" aria-label="Treemap">
      <header>
        <h3>Where the {unit} are</h3>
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
          <span class="note">
            {percent(value.map.share)} of all {unit}
          </span>
        )}
      </header>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {!value && !failure && <p class="placeholder">Grouping the functions…</p>}
      {value?.map.tiles.length === 0 && <p class="placeholder">Nothing here was executed.</p>}
      {!!value?.map.tiles.length && (
        <Tiles<Tile>
          tiles={value.map.tiles}
          sizeOf={({ total }) => Number(total)}
          tilesIn={({ tiles }) => tiles ?? []}
          lookOf={(tile, index) => {
            const figure = percent(share(tile.total, value.map.total));
            const label = tile.kind === "rest" ? withGroupedDigits(tile.label) : tile.label;
            return {
              key: `${tile.kind} ${tile.id}`,
              kind: tile.kind,
              label,
              figure,
              hue: hueOf(index),
              title: `${exact(tile.total)} ${unit}, ${figure}`,
            };
          }}
          onOpen={open}
        />
      )}
    </section>
  );
}
