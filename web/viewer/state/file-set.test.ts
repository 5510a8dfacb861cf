import { setImmediate as settle } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import type { FileReport } from "../../engine/types.ts";
import { FileSet } from "./file-set.ts";

const whenIdle = vi.fn((run: () => void) => run());
vi.stubGlobal("requestIdleCallback", whenIdle);

/** A set whose checks are answered by hand. A report's name says what was asked. */
async function setUp(...names: string[]) {
  const checks: { asked: string; answer(count?: number): void; fail(error: Error): void }[] = [];
  const onFailure = vi.fn();
  const files = new FileSet(
    {
      crossCheck: async () => ({ diagnostics: [] }),
      checkSome: (inputs, llvm) =>
        new Promise((resolve, fail) => {
          const names = inputs.map(({ name }) => `${name}${llvm}`);
          const reports = names.map((name) => ({ name, status: "ok" }) as FileReport);
          const answer = (count = 1) => resolve(reports.slice(0, count));
          checks.push({ asked: names.join(), answer, fail });
        }),
    },
    onFailure,
  );
  files.add(names.map((name) => ({ name, input: { name, blob: new Blob() } })));
  await settle();
  async function answer(...indices: number[]) {
    for (const index of indices) {
      checks[index]?.answer();
      await settle();
    }
  }
  const reports = () => files.entries.value.map(({ report }) => report?.name);
  return { files, checks, answer, reports, onFailure };
}

test("the selected file is checked ahead of its turn", async () => {
  const { files, checks, answer } = await setUp("a", "b", "c");
  files.selectedId.value = 2;
  await answer(0, 1, 2);
  expect(checks.map(({ asked }) => asked)).toEqual(["a", "c", "b"]);
  expect(files.checking.value).toBe(false);
});

test("a late report for the previous reader is dropped", async () => {
  const { files, answer, reports } = await setUp("a");
  files.setReader("22");
  await settle();
  await answer(1, 0);
  expect(reports()).toEqual(["a22"]);
});

test("a late report does not bring back a cleared file", async () => {
  const { files, answer, reports } = await setUp("a");
  files.clear();
  await answer(0);
  expect(reports()).toEqual([]);
});

test("stopping keeps the reports so far, and resuming checks only the rest", async () => {
  const { files, checks, answer, reports } = await setUp("a", "b", "c");
  await answer(0, 1);
  files.stop();
  expect(reports()).toEqual(["a", "b", undefined]);
  files.resume();
  await settle();
  await answer(3);
  expect(checks).toHaveLength(4);
  expect(reports()).toEqual(["a", "b", "c"]);
});

test("a failure of the engine ends the checking and is passed on", async () => {
  const { files, checks, onFailure } = await setUp("a", "b");
  checks[0]?.fail(new Error("no module"));
  await settle();
  expect(onFailure).toHaveBeenCalledExactlyOnceWith(new Error("no module"));
  expect(files.checking.value).toBe(false);
});

test("batches grow while the worker takes them whole, and what it leaves is offered again", async () => {
  const { checks, reports } = await setUp(..."abcdefgh");
  for (const [index, count] of [1, 2, 1, 2, 2].entries()) {
    checks[index]?.answer(count);
    await settle();
  }
  expect(checks.map(({ asked }) => asked)).toEqual(["a", "b,c", "d,e,f,g", "e,f", "g,h"]);
  expect(reports()).toEqual([..."abcdefgh"]);
});

test("several files wait until the page is idle, and none is checked after a stop", async () => {
  whenIdle.mockImplementationOnce(() => {});
  const { files, checks } = await setUp("a", "b");
  files.stop();
  whenIdle.mock.lastCall?.[0]();
  await settle();
  expect(checks).toEqual([]);
});
