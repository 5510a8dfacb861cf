import { expect, test, vi } from "vitest";
import { BATCH_FILES, inBatches } from "./reading.ts";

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
  await inBatches(inputs, async () => {
    expect(asked).toEqual([]);
    await vi.waitFor(() => expect(asked.length).toBeGreaterThanOrEqual(BATCH_FILES));
    return inputs.length;
  });
  expect(asked).toEqual(Array.from({ length: BATCH_FILES }, (_, index) => index + 1));
});

test("a file is looked up once, however few the worker takes at a time", async () => {
  const { asked, inputs } = watchedInputs();
  await inBatches(inputs, async () => 1);
  await vi.waitFor(() => expect(asked).toContain(inputs.length - 1));
  expect(asked).toEqual([...new Set(asked)]);
});
