// biome-ignore-all lint/a11y/useSemanticElements: the cells are laid out as a CSS grid.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus and names its active cell.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid has the keys.
import type { ByteMap, ByteWindow } from "../../../engine/types.ts";
import { hex } from "../../format.ts";
import { type ByteSelection, overlap, PAGE_BYTES, ROW_BYTES } from "../../state/byte-selection.ts";
import { colourStyles, missingFrom } from "./section-map.tsx";

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -ROW_BYTES,
  ArrowDown: ROW_BYTES,
  PageUp: -PAGE_BYTES,
  PageDown: PAGE_BYTES,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

const sequence = (first: number, end: number, step = 1) =>
  Array.from({ length: Math.max(0, Math.ceil((end - first) / step)) }, (_, i) => first + i * step);

function characterOf(digits: string): string {
  const byte = Number.parseInt(digits, 16);
  if (!digits) return " ";
  return byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : "·";
}

interface Props {
  page: ByteWindow;
  map: ByteMap;
  selection: ByteSelection;
}

export function HexDump({ page, map, selection }: Props) {
  const end = Math.min(page.offset + PAGE_BYTES, map.size + missingFrom(map));
  const regions = map.regions.filter(
    (region) => region.length > 0 && overlap(region, { offset: page.offset, length: PAGE_BYTES }),
  );
  const colourOf = colourStyles(map);
  const selected = selection.range.value;
  const active = selected?.offset ?? -1;
  const digitsAt = (at: number) => page.hex.slice(2 * (at - page.offset)).slice(0, 2);
  // A place at the end of a short file stands for all that is missing.
  const isSelected = (at: number) =>
    at < map.size ? selection.touches({ offset: at, length: 1 }) : active >= map.size;

  function pick(offset: number) {
    const byte = { offset: Math.min(offset, map.size), length: offset < map.size ? 1 : 0 };
    const { offset: start, length } = page.fields.find((field) => overlap(field, byte)) ?? byte;
    selection.select(start < page.offset ? byte : { offset: start, length });
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const from = active >= page.offset && active < end ? active + step : page.offset;
    const offset = Number.isFinite(step) ? from : step;
    selection.select({ offset: Math.max(0, Math.min(offset, map.size - 1)), length: 1 });
  }

  return (
    <div
      class="hex-dump"
      role="grid"
      tabIndex={0}
      aria-label="Hex dump"
      aria-multiselectable="true"
      aria-activedescendant={active >= page.offset && active < end ? `byte-${active}` : undefined}
      onKeyDown={onKeyDown}
    >
      {sequence(page.offset, end, ROW_BYTES).map((row) => {
        const offsets = sequence(row, Math.min(row + ROW_BYTES, end));
        return (
          <div key={row} role="row">
            <span role="rowheader" title={`0x${hex(row)}`}>
              {row}
            </span>
            {offsets.map((at) => (
              <span
                key={at}
                id={`byte-${at}`}
                role="gridcell"
                class={at >= map.size ? "missing" : digitsAt(at) === "00" ? "zero" : undefined}
                style={colourOf(regions.findLast(({ offset }) => offset <= at))}
                aria-selected={isSelected(at)}
                aria-label={at >= map.size ? "missing" : undefined}
                onClick={() => pick(at)}
              >
                {digitsAt(at)}
              </span>
            ))}
            <span class="characters" aria-hidden="true">
              {offsets.map((at) => characterOf(digitsAt(at))).join("")}
            </span>
          </div>
        );
      })}
    </div>
  );
}
