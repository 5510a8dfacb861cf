// Loaded on demand, with the grammar of one language.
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
    const marks: Mark[] = [];
    const add = (from: number, to: number, kind: string) =>
      marks.push({ from: from - start, to: to - start, kind });
    highlightTree(tree, KINDS, add, start, Math.min(next - 1, start + LONGEST_LINE));
    return marks;
  };
}
