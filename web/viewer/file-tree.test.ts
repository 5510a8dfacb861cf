import { expect, test } from "vitest";
import type { OverviewFile } from "../engine/types.ts";
import { type Arrangement, rowsOf, sumOf, treeOf } from "./file-tree.ts";

const file = (path: string, covered: number, count: number): OverviewFile => ({
  id: 0,
  path,
  source: null,
  source_status: "absent",
  totals: { ...sumOf([]), lines: { covered, count } },
});

const FILES = [
  file("/p/main.c", 1, 4),
  file("/p/lib/net/a10.c", 5, 5),
  file("/p/lib/net/a9.c", 10, 20),
  file("/usr/include/x.h", 1, 1),
  file("C:\\sdk\\y.h", 0, 0),
];

function rows(arrangement: Partial<Arrangement>) {
  const tree = treeOf(FILES, "/p/", {
    search: "",
    hidesCovered: false,
    sort: "name",
    isReversed: false,
    ...arrangement,
  });
  return rowsOf(tree, () => true).map(
    ({ node: { name, totals }, depth }) =>
      `${" ".repeat(depth)}${name} ${totals.lines.covered}/${totals.lines.count}`,
  );
}

test("folders come first, have the sums of their files, and are joined to an only subfolder", () => {
  expect(rows({})).toEqual([
    "/usr/include/ 1/1",
    " x.h 1/1",
    "C:\\sdk\\ 0/0",
    " y.h 0/0",
    "lib/net/ 15/25",
    " a9.c 10/20",
    " a10.c 5/5",
    "main.c 1/4",
  ]);
});

test("hiding what is covered leaves the sums alone, and a search does not", () => {
  expect(rows({ hidesCovered: true })).toEqual(["lib/net/ 15/25", " a9.c 10/20", "main.c 1/4"]);
  expect(rows({ search: " NET/a1 " })).toEqual(["lib/net/ 5/5", " a10.c 5/5"]);
});

test("what has nothing to count is last in either order", () => {
  const tops = (arrangement: Partial<Arrangement>) =>
    rows(arrangement).flatMap((row) => row.match(/^\S+/) ?? []);
  expect(tops({ sort: "lines" })).toEqual(["main.c", "lib/net/", "/usr/include/", "C:\\sdk\\"]);
  expect(tops({ sort: "lines", isReversed: true })).toEqual([
    "/usr/include/",
    "lib/net/",
    "main.c",
    "C:\\sdk\\",
  ]);
  expect(tops({ sort: "missed" }).slice(0, 2)).toEqual(["lib/net/", "main.c"]);
});
