import { expect, test } from "vitest";
import type { CoverageExcerpt } from "../engine/types.ts";
import { AnnotatedSource, piecesOf } from "./annotated-source.ts";

const sourceWith = (fields: Partial<CoverageExcerpt>) =>
  new AnnotatedSource({
    path: "a.c",
    first_line: 1,
    text: null,
    lead_columns: 0,
    has_details: true,
    excluded_lines: [],
    lines: [],
    functions: [],
    branches: [],
    conditions: [],
    missed_text: [],
    partial_lines: [],
    missed_regions: [],
    macro_uses: [],
    ...fields,
  });

test("columns count bytes, behind a byte order mark and a byte that is no UTF-8 too", () => {
  const source = sourceWith({ text: ["é€😀 one", "\ufffd two"], lead_columns: 3 });
  expect(source.quote({ line: 1, column: 14, end_line: 1, end_column: 17 })).toBe("one");
  expect(source.quote({ line: 2, column: 3, end_line: 3, end_column: 1 })).toBe("two…");
});

test("a miss runs on over lines without code, and without the source each is a row", () => {
  const source = sourceWith({
    lines: [
      { first: 1, last: 2, count: 0n },
      { first: 5, last: 5, count: 0n },
      { first: 6, last: 9, count: 4n },
      { first: 10, last: 10, count: 0n },
    ],
    partial_lines: [{ first: 7, last: 8 }],
  });
  expect([0, 1, 5, 7, 8, 10].map((line) => source.missAfter(line)?.first)).toEqual([
    1,
    7,
    7,
    8,
    10,
    undefined,
  ]);
  expect([1, 3, 10].map((line) => source.missBefore(line)?.first)).toEqual([undefined, 1, 8]);
  expect([source.rowCount, source.linesOf(0), source.rowOf(9)]).toEqual([
    4,
    { first: 1, last: 5 },
    3,
  ]);
  expect([2, 3, 6, 7].map((line) => source.at(line).state)).toEqual([
    "missed",
    "none",
    "covered",
    "partial",
  ]);
});

test("marks that overlap cut the text, and lose none of it", () => {
  const marks = [
    { from: 1, to: 4, kind: "a" },
    { from: 3, to: 99, kind: "b" },
  ];
  expect(piecesOf("012345", marks).map(({ text, kinds }) => `${text}:${kinds}`)).toEqual([
    "0:",
    "12:a",
    "3:a,b",
    "45:b",
  ]);
});
