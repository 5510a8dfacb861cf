import { expect, onTestFinished, test, vi } from "vitest";
import { throttled } from "./throttled.ts";

test("the first value passes at once, and the latest of each interval at its end", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const passed: number[] = [];
  const offer = throttled(100, (value: number) => passed.push(value));
  for (const value of [1, 2, 3]) offer(value);
  expect(passed).toEqual([1]);
  vi.advanceTimersByTime(300);
  expect(passed).toEqual([1, 3]);
  offer(4);
  expect(passed).toEqual([1, 3, 4]);
});
