// The files of a coverage report as folders, and which rows a table of them has.
import { byName } from "../engine/inputs.ts";
import type { CoverageFigure, CoverageTotals, OverviewFile } from "../engine/types.ts";

export type Metric = keyof CoverageTotals;

export const METRICS: { id: Metric; label: string }[] = [
  { id: "lines", label: "Lines" },
  { id: "functions", label: "Functions" },
  { id: "regions", label: "Regions" },
  { id: "branches", label: "Branches" },
  { id: "conditions", label: "MC/DC" },
];

export interface TreeNode {
  /** From the project's root on. A folder's ends with a separator. */
  id: string;
  name: string;
  totals: CoverageTotals;
  children: TreeNode[];
  file?: OverviewFile;
}

export interface Arrangement {
  search: string;
  hidesCovered: boolean;
  /** A metric puts the least covered first, and "missed" those that miss the most lines. */
  sort: "name" | "missed" | Metric;
  isReversed: boolean;
}

export const withoutRoot = (path: string, root: string) =>
  path.startsWith(root) ? path.slice(root.length) : path;
export const missedOf = ({ count, covered }: CoverageFigure) => count - covered;

export function sumOf(nodes: readonly TreeNode[]): CoverageTotals {
  const sum = (id: Metric) => ({
    count: nodes.reduce((all, { totals }) => all + totals[id].count, 0),
    covered: nodes.reduce((all, { totals }) => all + totals[id].covered, 0),
  });
  return Object.fromEntries(METRICS.map(({ id }) => [id, sum(id)])) as Record<
    Metric,
    CoverageFigure
  >;
}

/** A deeper path keeps the rest in the name of its file. */
const MOST_DEPTH = 40;

function orderOf({ sort, isReversed }: Arrangement) {
  const rankOf = ({ totals, file }: TreeNode) => {
    if (sort === "name") return file ? 1 : 0;
    if (sort === "missed") return -missedOf(totals.lines);
    const { count, covered } = totals[sort];
    // What has nothing to count comes last either way.
    return count > 0 ? covered / count : isReversed ? -1 : 2;
  };
  return (a: TreeNode, b: TreeNode) =>
    (isReversed ? -1 : 1) * (rankOf(a) - rankOf(b) || byName(a.name, b.name));
}

/** A folder has the sums of the files that the search leaves, and is joined to its only subfolder. */
export function treeOf(
  files: readonly OverviewFile[],
  root: string,
  arrangement: Arrangement,
): TreeNode {
  const search = arrangement.search.trim().toLowerCase();
  const folder = (id: string, name: string): TreeNode => ({
    id,
    name,
    totals: sumOf([]),
    children: [],
  });
  const top = folder("", "");
  const folders = new Map<string, TreeNode>();
  for (const file of files) {
    const id = withoutRoot(file.path, root);
    if (!id.toLowerCase().includes(search)) continue;
    let parent = top;
    for (const name of id.match(/[/\\]*[^/\\]+[/\\]/g)?.slice(0, MOST_DEPTH) ?? []) {
      const inner = folders.get(parent.id + name) ?? folder(parent.id + name, name);
      if (!folders.has(inner.id)) parent.children.push(inner);
      folders.set(inner.id, inner);
      parent = inner;
    }
    parent.children.push({
      id,
      name: id.slice(parent.id.length),
      totals: file.totals,
      children: [],
      file,
    });
  }

  const order = orderOf(arrangement);
  const isShown = ({ totals }: TreeNode) =>
    !arrangement.hidesCovered || METRICS.some(({ id }) => missedOf(totals[id]) > 0);
  function finish(node: TreeNode): TreeNode {
    if (node.file) return node;
    const children = node.children.map(finish);
    const [only] = children;
    if (node !== top && only && !only.file && children.length === 1)
      return { ...only, name: node.name + only.name };
    return { ...node, totals: sumOf(children), children: children.filter(isShown).sort(order) };
  }
  return finish(top);
}

export interface TreeRow {
  node: TreeNode;
  depth: number;
  isExpanded: boolean;
}

export function rowsOf(
  folder: TreeNode,
  expands: (row: TreeNode) => boolean,
  depth = 0,
): TreeRow[] {
  return folder.children.flatMap((node) => {
    const isExpanded = !node.file && expands(node);
    return [{ node, depth, isExpanded }, ...(isExpanded ? rowsOf(node, expands, depth + 1) : [])];
  });
}

/** In the order of the table. */
export const filesIn = (folder: TreeNode) =>
  rowsOf(folder, () => true).flatMap(({ node }) => node.file ?? []);
