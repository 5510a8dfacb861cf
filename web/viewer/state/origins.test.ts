import { expect, test } from "vitest";
import { nameApart, originOf, successionOf } from "./origins.ts";

const origin = (name: string, text: string, lastModified = 1) =>
  originOf({ name, blob: new File([text], name, { lastModified }) });

test("a file takes the place of its earlier self, and of no other with its name", async () => {
  const old = origin("default.profraw", "counts");
  const isSuperseded = async (text: string, date: number, hasChanged: boolean) =>
    (
      await successionOf([origin(old.name, text, date)], [old], async () => hasChanged)
    ).superseded.has(old);
  expect(await isSuperseded("counts", 1, false), "dropped twice").toBe(true);
  expect(await isSuperseded("others", 2, true), "run again").toBe(true);
  expect(await isSuperseded("others", 2, false), "from another folder").toBe(false);
  expect(await isSuperseded("counts", 2, false), "an equal run in another folder").toBe(false);
});

test("a file is the same whether it comes alone or in its folder", async () => {
  const [alone, inFolder] = [origin("a.profraw", "counts"), origin("runs/a.profraw", "counts")];
  const supersedes = async (added: typeof alone, old: typeof alone) =>
    (await successionOf([added], [old], async () => false)).superseded.has(old);
  expect(await supersedes(alone, inFolder)).toBe(true);
  expect(await supersedes(inFolder, alone)).toBe(true);
  expect(await supersedes(origin("other/a.profraw", "counts"), inFolder)).toBe(false);
});

test("of two namesakes that were both run again, a new file stands for one", async () => {
  const [short, long] = [origin("a.profraw", "short"), origin("a.profraw", "longer")];
  const added = origin("a.profraw", "LONGER", 2);
  const { superseded, outdated } = await successionOf([added], [short, long], async () => true);
  expect([[...superseded], [...outdated]]).toEqual([[long], [short]]);
  expect(superseded.has(long)).toBe(true);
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
