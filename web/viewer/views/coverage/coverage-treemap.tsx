import { useMemo, useRef } from "preact/hooks";
import type { CoverageOverview } from "../../../engine/types.ts";
import { sumOf, type TreeNode, treeOf } from "../../file-tree.ts";
import { coveredOf, exact, percentCovered, share } from "../../format.ts";
import type { Coverage } from "../../state/coverage.ts";
import { Icon } from "../icon.tsx";
import { Tiles } from "../tiles.tsx";

const MOST_TILES = 60;
const [RED, GREEN] = [22, 150];

const sizeOf = ({ totals }: TreeNode) => totals.lines.count;

/** The largest, and one more that stands for the rest like a folder. */
function tilesIn({ id, children }: TreeNode): TreeNode[] {
  const all = children.filter(sizeOf).sort((a, b) => sizeOf(b) - sizeOf(a));
  const rest = all.splice(all.length > MOST_TILES + 1 ? MOST_TILES : all.length);
  return rest.length === 0
    ? all
    : [
        ...all,
        { id: `${id}\0`, name: `${exact(rest.length)} more`, totals: sumOf(rest), children: rest },
      ];
}

export function CoverageTreemap({
  coverage,
  overview,
}: {
  coverage: Coverage;
  overview: CoverageOverview;
}) {
  const top = useMemo(
    () =>
      treeOf(overview.files, overview.root, {
        search: "",
        hidesCovered: false,
        sort: "name",
        isReversed: false,
      }),
    [overview],
  );
  const crumbs = useRef<HTMLElement>(null);
  const path = [top];
  for (const id of coverage.treemapPath.value) {
    const inner = tilesIn(path.at(-1) ?? top).find((node) => node.id === id);
    if (inner) path.push(inner);
  }
  const tiles = tilesIn(path.at(-1) ?? top);

  function zoomTo(folders: TreeNode[]) {
    // The button that was pressed is about to go.
    crumbs.current?.focus({ preventScroll: true });
    coverage.treemapPath.value = folders.slice(1).map(({ id }) => id);
  }

  function open(node: TreeNode) {
    if (node.file) return coverage.open({ path: node.file.path });
    const outer = tiles.filter((tile) => tilesIn(tile).some(({ id }) => id === node.id));
    zoomTo([...path, ...outer, node]);
  }

  return (
    <section class="card listing treemap coverage-treemap" aria-label="Treemap">
      <header>
        <h3>Size and coverage</h3>
        <nav ref={crumbs} aria-label="Zoom" tabIndex={-1}>
          {path.map(({ id, name }, i) => (
            <span key={id}>
              {i > 0 && <Icon name="next" />}
              <button type="button" class="link" onClick={() => zoomTo(path.slice(0, i + 1))}>
                {name || "All"}
              </button>
            </span>
          ))}
        </nav>
        <span class="note">
          Area: lines with code. Colour: 0% <span class="coverage-scale" /> 100% covered
        </span>
      </header>
      <Tiles
        tiles={tiles}
        sizeOf={sizeOf}
        tilesIn={tilesIn}
        lookOf={({ id, name, file, totals: { lines } }) => ({
          key: id,
          kind: file ? "function" : "group",
          label: name,
          figure: percentCovered(lines),
          title: `${coveredOf(lines)} lines covered`,
          // Most code is well covered, so the upper half gets more of the colours.
          hue: RED + (GREEN - RED) * share(lines.covered, lines.count) ** 2,
        })}
        onOpen={open}
      />
    </section>
  );
}
