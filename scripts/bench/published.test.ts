import { expect, test } from "vitest";
import { setbacks } from "./published.ts";

const table = (row: string) =>
  `| Workload | ours | theirs | times faster | times as long |\n|-|-|-|-|-|\n| ${row} |\n`;
const PAGE = table("ci | 0.2 s | 9.0 s | 45.0 | 2.0");

test.each([
  ["ci | 0.3 s | 9.0 s | 30.0 (goal 60) | 3.0", []],
  ["ci | 0.1 s | 9.0 s | 90.0 | 0.5", []],
  ["ci | 0.4 s | 9.0 s | 22.5 | 2.0", [/times faster.* is 22.5, and 45 is published/]],
  ["ci | 0.2 s | 9.0 s | 45.0 | 4.0", [/times as long.* is 4, and 2 is published/]],
  ["new | 0.2 s | 9.0 s | 45.0 | ", [/new: times faster.* is not published/]],
])("%s", (row, lines) => {
  expect(setbacks(table(row), PAGE)).toEqual(lines.map((line) => expect.stringMatching(line)));
});
