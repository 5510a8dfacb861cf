import { expect, test } from "vitest";
import { contentHeight, MAX_CONTENT_HEIGHT, rowWindow, scrollTopShowing } from "./row-geometry.ts";

const rowHeight = 30;
const viewport = 500;

test("rows of a short list are at their natural places", () => {
  const { first, top } = rowWindow({ count: 1000, rowHeight, viewport }, 3010);
  expect(top).toBe(first * rowHeight);
});

test("an empty list draws nothing, wherever it was scrolled to", () => {
  expect(rowWindow({ count: 0, rowHeight, viewport }, 900)).toEqual({ first: 0, end: 0, top: 0 });
});

test.each([20, 266_667, 1_000_000, 20_000_000])("any of %i rows can be shown whole", (count) => {
  const geometry = { count, rowHeight, viewport };
  const range = contentHeight(geometry) - viewport;
  expect(contentHeight(geometry)).toBeLessThanOrEqual(MAX_CONTENT_HEIGHT);
  for (const index of [0, 1, Math.floor(count / 3), count - 2, count - 1]) {
    for (const from of [0, range]) {
      const scrollTop = scrollTopShowing(geometry, from, index);
      const { first, end, top } = rowWindow(geometry, scrollTop);
      const y = top + (index - first) * rowHeight - scrollTop;
      expect(index).toBeGreaterThanOrEqual(first);
      expect(index).toBeLessThan(end);
      expect(y).toBeGreaterThanOrEqual(0);
      expect(y + rowHeight).toBeLessThanOrEqual(viewport);
    }
  }
});
