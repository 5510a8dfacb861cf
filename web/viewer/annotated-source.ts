// An excerpt of the core's, looked up line by line.
import type { CoverageExcerpt, CoveredBranch, LineRange, SourcePlace } from "../engine/types.ts";

export type LineState = "covered" | "partial" | "missed" | "excluded" | "none";

/** A stretch of one line's text, in the units of a JavaScript string. */
export interface Mark {
  from: number;
  to: number;
  kind: string;
}

/** The index of the first item that is not before the place which `isBefore` stands for. */
function firstNot<T>(items: readonly T[], isBefore: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function rangeAt<T extends LineRange>(
  ranges: readonly T[] | undefined,
  line: number,
): T | undefined {
  const range = ranges?.[firstNot(ranges, ({ last }) => last < line)];
  return range && range.first <= line ? range : undefined;
}

function startingOn<T extends SourcePlace>(items: readonly T[], line: number): T[] {
  return items.slice(
    firstNot(items, (item) => item.line < line),
    firstNot(items, (item) => item.line <= line),
  );
}

/** What a branch lacks, or nothing. */
export function lackOf(branch: CoveredBranch): string {
  if (branch.true === 0n) return branch.false === 0n ? "never evaluated" : "never true";
  return branch.false === 0n ? "never false" : "";
}

/** Columns count the bytes of UTF-8. The core has put U+FFFD for a byte that is none. */
function offsetIn(text: string, bytes: number): number {
  let offset = 0;
  for (let left = bytes; left > 0 && offset < text.length; ) {
    const code = text.codePointAt(offset) ?? 0;
    left -= code < 0x80 || code === 0xfffd ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    offset += code < 0x10000 ? 1 : 2;
  }
  return offset;
}

/** More of a line would slow the page, and nobody reads it. */
export const LONGEST_LINE = 2000;

export class AnnotatedSource {
  readonly excerpt: CoverageExcerpt;
  /** Each stretch of missed lines, across lines without code, and each partly covered line. */
  readonly misses: LineRange[];

  constructor(excerpt: CoverageExcerpt) {
    this.excerpt = excerpt;
    const missed: LineRange[] = [];
    let open: LineRange | undefined;
    for (const { first, last, count } of excerpt.lines) {
      if (count > 0n) open = undefined;
      else if (open) open.last = last;
      else {
        open = { first, last };
        missed.push(open);
      }
    }
    const partial = excerpt.partial_lines.flatMap(({ first, last }) =>
      Array.from({ length: last - first + 1 }, (_, i) => ({ first: first + i, last: first + i })),
    );
    this.misses = [...missed, ...partial].sort((a, b) => a.first - b.first);
  }

  /** With the source each line is a row, and without it each miss. */
  get rowCount(): number {
    return (this.excerpt.text ?? this.misses).length;
  }

  linesOf(row: number): LineRange {
    const line = this.excerpt.first_line + row;
    return (!this.excerpt.text && this.misses[row]) || { first: line, last: line };
  }

  /** The nearest row, if the line has none. */
  rowOf(line: number): number {
    const row = this.excerpt.text
      ? line - this.excerpt.first_line
      : firstNot(this.misses, ({ last }) => last < line);
    return Math.max(0, Math.min(row, this.rowCount - 1));
  }

  missAfter(line: number): LineRange | undefined {
    return this.misses[firstNot(this.misses, ({ first }) => first <= line)];
  }

  missBefore(line: number): LineRange | undefined {
    return this.misses[firstNot(this.misses, ({ first }) => first < line) - 1];
  }

  textOf(line: number): string {
    const text = this.excerpt.text?.[line - this.excerpt.first_line] ?? "";
    return text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
  }

  at(line: number) {
    const { lines, partial_lines, excluded_lines, ...lists } = this.excerpt;
    const count = rangeAt(lines, line)?.count;
    const state: LineState =
      count === undefined
        ? rangeAt(excluded_lines, line)
          ? "excluded"
          : "none"
        : count === 0n
          ? "missed"
          : rangeAt(partial_lines, line)
            ? "partial"
            : "covered";
    return {
      count,
      state,
      functions: startingOn(lists.functions, line),
      branches: startingOn(lists.branches, line),
      conditions: startingOn(lists.conditions, line),
      missedRegions: startingOn(lists.missed_regions, line),
      macroUses: startingOn(lists.macro_uses, line),
    };
  }

  /** The part of a place that lies on the line. */
  markOf(place: SourcePlace, line: number, kind: string): Mark {
    const text = this.textOf(line);
    const offset = (column: number) =>
      offsetIn(text, column - 1 - (line === 1 ? this.excerpt.lead_columns : 0));
    return {
      from: Math.max(place.line < line ? 0 : offset(place.column), text.search(/\S|$/)),
      to: place.end_line > line ? text.length : offset(place.end_column),
      kind,
    };
  }

  quote(place: SourcePlace): string {
    const { from, to } = this.markOf(place, place.line, "");
    return (
      this.textOf(place.line).slice(from, to) +
      (this.excerpt.text && place.end_line > place.line ? "…" : "")
    );
  }

  /** The text that never ran. */
  missedOn(line: number): Mark[] {
    const spans = this.excerpt.missed_text;
    return spans
      .slice(
        firstNot(spans, ({ end_line }) => end_line < line),
        firstNot(spans, (span) => span.line <= line),
      )
      .slice(0, LONGEST_LINE)
      .map((span) => this.markOf(span, line, "never-ran"));
  }
}

export type LineFacts = ReturnType<AnnotatedSource["at"]>;

/** Cuts a text wherever a mark starts or ends. */
export function piecesOf(
  text: string,
  marks: readonly Mark[],
): { text: string; kinds: string[] }[] {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ from, to }) => [from, to])])]
    .filter((cut) => cut >= 0 && cut <= text.length)
    .sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? 0;
    const kinds = marks
      .filter(({ from, to }) => from <= start && end <= to)
      .map(({ kind }) => kind);
    return { text: text.slice(start, end), kinds: [...new Set(kinds)] };
  });
}
