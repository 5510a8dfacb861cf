import { expect, test, vi } from "vitest";
import { BATCH_FILES, inBatches } from "./reading.ts";

test("the next batch's files, and no later ones, are looked up while the worker is busy", async () => {
  const asked: number[] = [];
  const inputs = Array.from({ length: 3 * BATCH_FILES }, (_, index) => ({
    name: `run-${index}`,
    blob: Object.defineProperty(new Blob(), "size", { get: () => asked.push(index) }),
  }));
  await inBatches(inputs, async () => {
    expect(asked).toEqual([]);
    await vi.waitFor(() => expect(asked.length).toBeGreaterThanOrEqual(BATCH_FILES));
    return inputs.length;
  });
  expect(asked).toEqual(Array.from({ length: BATCH_FILES }, (_, index) => index + 1));
});
