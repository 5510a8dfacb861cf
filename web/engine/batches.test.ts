import { expect, test, vi } from "vitest";
import { BATCH_FILES, feedQueue, inBatches } from "./batches.ts";

function watchedInputs() {
  const asked: number[] = [];
  const inputs = Array.from({ length: 3 * BATCH_FILES }, (_, index) => ({
    name: `run-${index}`,
    blob: Object.defineProperty(new Blob(), "size", { get: () => asked.push(index) }),
  }));
  return { asked, inputs };
}

test("the next batch's files, and no later ones, are looked up while the worker is busy", async () => {
  const { asked, inputs } = watchedInputs();
  let sent = 0;
  await feedQueue(inputs, async (more) => {
    sent = more.length;
    expect(asked).toEqual([]);
    await vi.waitFor(() => expect(asked.length).toBeGreaterThanOrEqual(BATCH_FILES));
    return inputs.length;
  });
  expect(asked).toEqual(Array.from({ length: BATCH_FILES }, (_, index) => sent + index));
});

test("a file is looked up and sent once, and only a few wait, however slow the worker is", async () => {
  const { asked, inputs } = watchedInputs();
  const sent: string[] = [];
  await feedQueue(inputs, async (more, left) => {
    sent.push(...more.map(({ name }) => name));
    expect(more.length).toBeLessThanOrEqual(BATCH_FILES);
    expect(sent.length - (inputs.length - left)).toBeLessThanOrEqual(2 * BATCH_FILES);
    return 1;
  });
  expect(sent).toEqual(inputs.map(({ name }) => name));
  await vi.waitFor(() => expect(asked).toContain(inputs.length - 1));
  expect(asked).toEqual([...new Set(asked)]);
});

test("offers that the worker takes only in part look up each later file once", async () => {
  const { asked, inputs } = watchedInputs();
  await inBatches(inputs, async () => 1);
  await vi.waitFor(() => expect(asked).toHaveLength(inputs.length - 1));
  expect(asked).toEqual(inputs.slice(1).map((_, index) => index + 1));
});
