// Loaded on demand, with the grammar of one language.
import { Tree } from "@lezer/common";
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { LONGEST_LINE, type Mark } from "../../../annotated-source.ts";

/** The tree of a larger text would take more memory than its colours are worth. */
const MOST_CHARACTERS = 8 << 20;
const SLICE_MS = 8;

const KINDS = tagHighlighter([
  {
    tag: [tags.keyword, tags.bool, tags.null, tags.standard(tags.typeName)],
    class: "token-keyword",
  },
  { tag: [tags.string, tags.character], class: "token-string" },
  { tag: tags.number, class: "token-number" },
  { tag: tags.comment, class: "token-comment" },
  { tag: [tags.processingInstruction, tags.macroName], class: "token-directive" },
]);

/** The tokens of a line, by its index in the text. */
export type Highlighter = (index: number) => Mark[];

/** Parses between frames. Gives nothing for a text that it leaves plain. */
export async function highlighterFor(
  path: string,
  lines: readonly string[],
  signal: AbortSignal,
): Promise<Highlighter | undefined> {
  const text = lines.join("\n");
  if (path.endsWith(".swift") || text.length > MOST_CHARACTERS) return undefined;
  const { parser } = await (path.endsWith(".rs") ? import("@lezer/rust") : import("@lezer/cpp"));
  const parse = parser.startParse(text);
  let tree = parse.advance();
  for (let pauseAt = performance.now() + SLICE_MS; !tree; tree = parse.advance()) {
    if (performance.now() < pauseAt) continue;
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
    pauseAt = performance.now() + SLICE_MS;
  }
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  return (index) => {
    const [start = 0, next = 0] = starts.slice(index, index + 2);
    const end = Math.min(next - 1, start + LONGEST_LINE);
    const marks: Mark[] = [];
    const add = (from: number, to: number, kind: string) =>
      marks.push({ from: from - start, to: to - start, kind });
    highlightTree(partOf(tree, start, end), KINDS, add, start, end);
    return marks;
  };
}

/** The highlighter would walk over all the declarations before a line to reach it. */
function partOf({ type, children, positions, length }: Tree, from: number, to: number): Tree {
  const kept = children
    .map((child, index) => ({ child, at: positions[index] ?? 0 }))
    .filter(({ child, at }) => at <= to && at + child.length >= from);
  const parts = kept.map(({ child, at }) =>
    child instanceof Tree ? partOf(child, from - at, to - at) : child,
  );
  return new Tree(
    type,
    parts,
    kept.map(({ at }) => at),
    length,
  );
}
