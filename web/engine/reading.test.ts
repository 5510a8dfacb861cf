import { expect, test } from "vitest";
import { FileStream, readAhead } from "./reading.ts";

/** Files of one byte that claim a size, and a record of those whose streams are open. */
function watched(sizes: number[]) {
  const open = new Set<number>();
  async function* inputs() {
    for (const [index, size] of sizes.entries()) {
      const stream = () => {
        open.add(index);
        return new ReadableStream({
          start: (controller) => controller.enqueue(new Uint8Array(1)),
          cancel: () => void open.delete(index),
        });
      };
      yield { name: String(index), blob: { size, stream } as Blob };
    }
  }
  return { open, inputs: inputs() };
}

test("every file comes once and in order, with few streams open, and none at the end", async () => {
  const sizes = Array.from({ length: 100 }, (_, index) => (index % 30 === 29 ? 2 ** 31 : 1));
  const { open, inputs } = watched(sizes);
  const names = [];
  for await (const { input } of readAhead(inputs)) {
    names.push(Number(input.name));
    expect(open.size).toBeLessThan(20);
    expect([...open].filter((index) => sizes[index] !== 1)).toEqual([]);
  }
  expect(names).toEqual([...sizes.keys()]);
  expect(open.size).toBe(0);
});

test("work that ends early leaves no stream open", async () => {
  const { open, inputs } = watched([1, 1, 1]);
  for await (const _ of readAhead(inputs)) {
    expect(open.size).toBe(3);
    break;
  }
  expect(open.size).toBe(0);
});

test.each([3, 5])("a file of 4 bytes does not pass for one of %i", async (size) => {
  await expect(new FileStream(new Blob(["1234"])).readInto(new Uint8Array(size))).rejects.toThrow();
});
