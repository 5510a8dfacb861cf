import { setImmediate as settle, setTimeout as wait } from "node:timers/promises";
import { signal } from "@preact/signals";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Engine } from "../../engine/engine.ts";
import type { Account, FileReport } from "../../engine/types.ts";
import { Checks } from "./checks.ts";
import { FileSet } from "./file-set.ts";
import { isWeight, Merge } from "./merge.ts";

const ACCOUNT = { inputs: [] } as unknown as Account;

function setUp(...names: string[]) {
  const report = { status: "ok" } as FileReport;
  const checks = {
    check: vi.fn(async () => report),
    checkAll: vi.fn<Engine["checkAll"]>(async (inputs, onReports) =>
      onReports(inputs.map(() => report)),
    ),
    aboutSetAside: async () => [],
    crossCheck: vi.fn(),
  };
  const files = new FileSet();
  const loop = new Checks(checks, files, vi.fn());
  function add(...more: string[]) {
    files.add({
      entries: more.map((name) => {
        const blob = new Blob();
        return { name, origin: { name, givenName: name, blob }, input: { name, blob } };
      }),
    });
    loop.refresh();
  }
  add(...names);
  const engine = {
    merge: vi.fn<Engine["merge"]>(async () => ({ account: ACCOUNT, output: new Blob() })),
  };
  const readers = signal([
    { llvm: "22", label: "", can_write: true },
    { llvm: "3.9", label: "", can_write: false },
  ]);
  return {
    files,
    loop,
    checks,
    add,
    engine,
    merge: new Merge({ engine, files, checks: loop, readers }),
  };
}

test("a weight is a whole number that fits 64 bits", () => {
  const good = ["1", " 12 ", "007", String(2n ** 64n - 1n)];
  const bad = ["", " ", "0", "-1", "1.5", "1e3", "0x10", "1 2", String(2n ** 64n)];
  expect([...good, ...bad].filter(isWeight)).toEqual(good);
});

test("a bad weight holds back a merge only while its file is chosen", async () => {
  const { merge, engine } = setUp("a", "b");
  const second = merge.candidates.value.slice(1);
  merge.choose(second, { weight: "x" });
  await merge.run();
  expect(engine.merge).not.toHaveBeenCalled();
  merge.choose(second, { chosen: false });
  await merge.run();
  expect(engine.merge.mock.lastCall?.[0]).toMatchObject([{ name: "a", weight: 1n }]);
});

test("the target follows a reader that can be written for, until one is picked", () => {
  const { merge, loop } = setUp("a");
  const targetWith = (reader: string) => {
    loop.setReader(reader);
    return merge.options.value.llvm;
  };
  expect([targetWith("22"), targetWith("3.9")]).toEqual(["22", ""]);
  merge.setOptions({ llvm: "" });
  expect(targetWith("22")).toBe("");
});

test("an outcome is outdated by a new input, but not by a report", async () => {
  const { merge, add } = setUp("a", "b");
  await merge.run();
  await settle();
  expect(merge.outdated.value).toBe(false);
  add("c");
  expect(merge.outdated.value).toBe(true);
});

test("no file is checked during a merge, whatever is added or chosen, and all are after it", async () => {
  const { merge, files, loop, checks, add, engine } = setUp("a", "b");
  let finish = () => {};
  engine.merge.mockReturnValue(
    new Promise((resolve) => (finish = () => resolve({ account: ACCOUNT, output: null }))),
  );
  merge.run();
  add("c");
  loop.setReader("22");
  await wait(20);
  expect(checks.check).not.toHaveBeenCalled();
  expect(checks.checkAll).not.toHaveBeenCalled();
  finish();
  await loop.finished();
  expect(files.tally.value).toMatchObject({ ok: 3, unchecked: 0 });
});

test("a late outcome of a withdrawn merge is dropped", async () => {
  const { merge } = setUp("a");
  const running = merge.run();
  merge.withdraw();
  await running;
  expect([merge.outcome.value, merge.progress.value]).toEqual([undefined, undefined]);
});

test.each([
  [["runs/app.1.profraw.gz"], "app.1.converted.profdata"],
  [["no-extension"], "no-extension.converted.profdata"],
  [[".profraw"], "merged.profdata"],
  [["a.profraw", "b.profraw"], "merged.profdata"],
])("the output of %j is %s", async (names, name) => {
  const { merge } = setUp(...names);
  await merge.run();
  expect(merge.outcome.value).toHaveProperty("output.file.name", name);
});

test("progress that was held back does not show after the outcome", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { merge, engine } = setUp("a", "b");
  engine.merge.mockImplementation(async (_inputs, _options, control) => {
    control?.onProgress?.({ done: 2, total: 2 });
    return { account: ACCOUNT, output: null };
  });
  await merge.run();
  await vi.runAllTimersAsync();
  expect(merge.progress.value).toBeUndefined();
});
