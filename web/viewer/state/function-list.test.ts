import { setImmediate as settle } from "node:timers/promises";
import { expect, test } from "vitest";
import type { FunctionRow } from "../../engine/types.ts";
import { FunctionList, PAGE_ROWS } from "./function-list.ts";

/** A list whose requests are answered by hand. A row's name says what was asked. */
function setUp() {
  const requests: { signal?: AbortSignal; answer(): void; fail(error: Error): void }[] = [];
  const list = new FunctionList({
    functions: ({ search }, { first }, signal) =>
      new Promise((resolve, fail) => {
        const rows = [{ name: `${search}@${first}` } as FunctionRow];
        requests.push({ signal, fail, answer: () => resolve({ total: 1_000_000, rows }) });
      }),
  });
  async function answer(index: number) {
    requests.at(index)?.answer();
    await settle();
  }
  return { list, requests, answer };
}

test("a late answer to an earlier search never wins", async () => {
  const { list, answer } = setUp();
  list.search("a");
  list.search("ab");
  await answer(1);
  await answer(0);
  expect(list.row(0)?.name).toBe("ab@0");
  expect(list.outdated.value).toBe(false);
});

test("scrolling on withdraws the pages left behind, and asks for none twice", async () => {
  const { list, requests, answer } = setUp();
  list.reload();
  await answer(0);
  for (const page of [0, 5, 9, 9]) list.show(page * PAGE_ROWS, page * PAGE_ROWS + 20);
  expect(requests.map(({ signal }) => signal?.aborted)).toEqual([false, true, false]);
});

test("pages far behind are forgotten", async () => {
  const { list, answer } = setUp();
  list.reload();
  for (let page = 0; page <= 100; page++) {
    list.show(page * PAGE_ROWS, page * PAGE_ROWS + 20);
    await answer(-1);
  }
  expect(list.row(0)).toBeUndefined();
  expect(list.row(100 * PAGE_ROWS)?.name).toBe(`@${100 * PAGE_ROWS}`);
});

test("a failed page is not asked for again until the user says so", async () => {
  const { list, requests, answer } = setUp();
  list.reload();
  await answer(0);
  list.show(PAGE_ROWS, PAGE_ROWS + 20);
  requests[1]?.fail(new Error("lost"));
  await settle();
  list.show(PAGE_ROWS, PAGE_ROWS + 20);
  expect(requests).toHaveLength(2);
  list.reload();
  expect(requests).toHaveLength(3);
  expect(list.failure.value).toBeUndefined();
});
