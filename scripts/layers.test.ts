// The tree against the table of layers in the manual.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const rows = readFileSync("docs/architecture.md", "utf8").match(/^\| `(cpp|web)\/[^|]*/gm) ?? [];
const rowOf = new Map(
  rows.flatMap((row, index) => (row.match(/\w+\/\w+/g) ?? []).map((layer) => [layer, index])),
);
const layerOf = (path: string) => path.split("/").slice(0, 2).join("/");

function usedBy(path: string): string[] {
  const source = readFileSync(path, "utf8");
  const named = (pattern: RegExp) =>
    [...source.matchAll(pattern)].map(([, name]) => name as string);
  return path.startsWith("cpp/")
    ? named(/^#include "(.*)"/gm).map((name) => join("cpp", name))
    : named(/(?:from |import ?\(?)"(\.[^"]*)"/g).map((name) => join(dirname(path), name));
}

function usesOf(layer: string) {
  const files = readdirSync(layer, { recursive: true, encoding: "utf8" }).filter((file) =>
    /(?<!\.test)\.([ch]pp|tsx?)$/.test(file),
  );
  return files.flatMap((file) => usedBy(join(layer, file)).map((used) => ({ file, used })));
}

test("the table has every folder of the product", () => {
  const folders = ["cpp", "web"].flatMap((top) =>
    readdirSync(top, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !["tests", "fuzz"].includes(entry.name))
      .map(({ name }) => join(top, name)),
  );
  expect([...rowOf.keys()].sort()).toEqual(folders.sort());
});

test.each([...rowOf])("%s uses only the layers above it", (layer, row) => {
  const uses = usesOf(layer);
  expect(uses).not.toEqual([]);
  const isAllowed = (other: string) => other === layer || (rowOf.get(other) ?? row) < row;
  expect(uses.filter(({ used }) => /^(cpp|web)\//.test(used) && !isAllowed(layerOf(used)))).toEqual(
    [],
  );
});

/** All that correlation knows of profiles: how to hand a run its records, and their layout. */
const isCorrelationsInterface = (file: string, used: string) =>
  file.startsWith("correlation/") &&
  /^cpp\/instr\/formats\/raw\/(record_source|part)\.hpp$/.test(used);

test("no kind of input uses another, but for coverage and correlation", () => {
  const kinds = ["cpp/instr", "cpp/sample", "cpp/heap", "cpp/program", "cpp/paths"];
  const usedByCoverage = usesOf("cpp/coverage").map(({ used }) => layerOf(used));
  expect(usedByCoverage).not.toContain("cpp/paths");

  for (const kind of kinds) {
    const others = usesOf(kind).filter(
      ({ file, used }) => layerOf(used) !== kind && !isCorrelationsInterface(file, used),
    );
    expect(others.filter(({ used }) => kinds.includes(layerOf(used)))).toEqual([]);
  }
});
