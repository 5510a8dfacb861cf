import type { ByteMap, Region } from "../../../engine/types.ts";
import { exact, hueOf, quantity } from "../../format.ts";
import type { ByteSelection } from "../../state/byte-selection.ts";
import { Pager, usePaging } from "../pager.tsx";

/** A file can hold thousands of profiles. */
const PAGE_REGIONS = 40;

export const missingFrom = ({ regions }: ByteMap) =>
  regions.reduce((sum, { missing }) => sum + missing, 0);

/** Each kind of section gets the next hue, in the order of the file. Other bytes are grey. */
export function colourStyles({ regions }: ByteMap) {
  const grey = ["padding", "unknown"];
  const kinds = [...new Set(regions.map(({ section }) => section))].filter(
    (kind) => !grey.includes(kind),
  );
  return (region?: Region) => {
    const index = region ? kinds.indexOf(region.section) : -1;
    return index < 0 ? { "--chroma": 0 } : { "--hue": hueOf(index) };
  };
}

export function SectionMap({ map, selection }: { map: ByteMap; selection: ByteSelection }) {
  const colourOf = colourStyles(map);
  const isSelected = ({ offset, length, missing }: Region) => {
    const start = selection.range.value?.offset ?? -1;
    // Sections that are missing altogether all lie at the end of the file.
    const isCutHere =
      missing > 0 && map.regions.find((other) => other.missing > 0)?.offset === offset;
    return start >= offset && start < offset + length + (isCutHere ? 1 : 0);
  };
  const selected = map.regions.find(isSelected);
  const home = Math.floor(Math.max(0, map.regions.indexOf(selected as Region)) / PAGE_REGIONS);
  const paging = usePaging(map.regions.length, PAGE_REGIONS, home, home);
  const shown = paging.of(map.regions);
  const hasSeveral = map.regions.some(({ profile }) => profile > 1);
  const total = shown.reduce((sum, { length, missing }) => sum + length + missing, 0);
  const grow = (bytes: number) => ({ flexGrow: (1000 * bytes) / total });
  const choose = ({ offset, length }: Region) => selection.select({ offset, length });

  return (
    <div class="section-map">
      {/* The list below has the same for a keyboard and a screen reader. */}
      <div class="section-bar" aria-hidden="true">
        {shown.flatMap((region, i) =>
          (["length", "missing"] as const)
            .filter((part) => region[part] > 0)
            .map((part) => (
              // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: see above.
              <span
                key={`${i}-${part}`}
                class={part === "missing" ? "missing" : undefined}
                data-selected={region === selected}
                style={{ ...colourOf(region), ...grow(region[part]) }}
                title={`${region.section}: ${quantity(region[part], "byte")}${part === "missing" ? " missing" : ""}`}
                onClick={() => choose(region)}
              />
            )),
        )}
      </div>
      <ul aria-label="Sections">
        {shown.map((region, i) => (
          <li key={i}>
            <button
              type="button"
              style={colourOf(region)}
              aria-pressed={region === selected}
              onClick={() => choose(region)}
            >
              <i class={region.length === 0 ? "missing" : undefined} />
              {hasSeveral && region.profile > 0 && `${region.profile}: `}
              {region.section} {region.length > 0 && <span>{exact(region.length)}</span>}{" "}
              {region.missing > 0 && <em>{exact(region.missing)} missing</em>}
            </button>
          </li>
        ))}
      </ul>
      <Pager paging={paging} />
    </div>
  );
}
