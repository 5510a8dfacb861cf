import { expect, test } from "vitest";
import { nameApart, originOf, supersededBy } from "./origins.ts";

const origin = (name: string, text: string, lastModified = 1) =>
  originOf({ name, blob: new File([text], name, { lastModified }) });

test("a file takes the place of its earlier self, and of no other with its name", async () => {
  const old = origin("default.profraw", "counts");
  const isSuperseded = async (text: string, date: number, hasChanged: boolean) =>
    (await supersededBy([origin(old.name, text, date)], [old], async () => hasChanged)).has(old);
  expect(await isSuperseded("counts", 1, false), "dropped twice").toBe(true);
  expect(await isSuperseded("others", 2, true), "run again").toBe(true);
  expect(await isSuperseded("others", 2, false), "from another folder").toBe(false);
  expect(await isSuperseded("counts", 2, false), "an equal run in another folder").toBe(false);
});

test("names that are taken get a number before their extensions", () => {
  const origins = ["a.profraw", "a.profraw", "a.profraw.gz", "b"].map((name) => origin(name, ""));
  nameApart(origins, new Set(["a.profraw", "a.profraw.gz", "b"]));
  expect(origins.map(({ name }) => name)).toEqual([
    "a (2).profraw",
    "a (3).profraw",
    "a (2).profraw.gz",
    "b (2)",
  ]);
});
