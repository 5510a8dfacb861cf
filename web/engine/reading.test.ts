import { expect, test } from "vitest";
import { JOB_BATCH_BYTES } from "./batches.ts";
import { ReadQueue } from "./reading.ts";

test("a queue gives those that waited, up to the size of a batch, and never none", () => {
  const file = (name: string, value = 1) => ({
    name,
    blob: Object.defineProperty(new Blob(), "size", { value }),
  });
  const queue = new ReadQueue(Infinity);
  const batches = [
    [file("a"), file("b"), file("c")],
    [file("d"), file("large", JOB_BATCH_BYTES + 1), file("e")],
    [],
    [],
    [],
  ].map((joining) => queue.advance(joining).map(([{ name }]) => name));
  expect(batches).toEqual([["a"], ["b", "c"], ["d"], ["large"], ["e"]]);
});

test("a file over the limit is not read ahead", () => {
  const queue = new ReadQueue(3);
  queue.add(["123", "1234"].map((name) => ({ name, blob: new Blob([name]) })));
  expect([...queue.drain()].map(([, read]) => read !== undefined)).toEqual([true, false]);
});
