import { expose, proxy } from "comlink";
import { afterEach, expect, test, vi } from "vitest";
import { CANCEL_GRACE_MS, Engine } from "./engine.ts";

const input = (name: string) => ({ name, blob: new Blob(["1234"]) });
const CANCELLED = { name: "AbortError" };
const merged = { account: { output: {}, inputs: [] }, output: "bytes" };

/** An engine on message channels. A file's name says how the far side treats it. */
function setUp({ load = async (_worker: number) => {} } = {}) {
  const workers: { port: MessagePort; terminated: boolean }[] = [];
  const started: string[] = [];
  const pending: number[] = [];
  let release = () => {};
  let stopReading = () => {};
  const backend = {
    async checkSome(files: { name: string }[]) {
      for (const { name } of files) {
        started.push(name);
        if (name === "traps") throw new WebAssembly.RuntimeError("unreachable");
        if (name === "hangs") await new Promise<void>((resolve) => (release = resolve));
        if (name === "reads") await new Promise<void>((resolve) => (stopReading = resolve));
      }
      return files.map(({ name }) => ({ name }));
    },
    stopCheck: () => stopReading(),
    startMerge: () => false,
    finishMerge: () => ({ account: JSON.stringify(merged.account), output: merged.output }),
    startCrossCheck() {},
    finishCrossCheck: () => "checked",
    dropJob() {},
    hostFailure: (name: string, size: number, failure: object) => ({ name, size, ...failure }),
  };
  const engine = new Engine({
    onPending: (calls) => pending.push(calls),
    spawn() {
      const { port1: port, port2 } = new MessageChannel();
      const number = workers.length;
      expose(() => load(number).then(() => proxy(backend)), port2);
      const worker = { port, terminated: false };
      workers.push(worker);
      return Object.assign(port, {
        terminate() {
          worker.terminated = true;
          port.close();
        },
      });
    },
  });
  const hung = () => vi.waitFor(() => expect(started).toContain("hangs"));
  const terminated = () => workers.map((worker) => worker.terminated);
  return { engine, workers, started, pending, hung, terminated, release: () => release() };
}

afterEach(() => vi.useRealTimers());

test("calls run one at a time, in order", async () => {
  const { engine, started, pending, hung, release } = setUp();
  const calls = ["hangs", "b", "c"].map((name) => engine.check(input(name)));
  await hung();
  expect(started).toEqual(["hangs"]);
  release();
  expect(await Promise.all(calls)).toEqual([{ name: "hangs" }, { name: "b" }, { name: "c" }]);
  expect(pending).toEqual([1, 2, 3, 2, 1, 0]);
});

test("a trap is reported for its file, and a new worker answers the calls behind it", async () => {
  const { engine, terminated } = setUp();
  const reports = await Promise.all([engine.check(input("traps")), engine.check(input("b"))]);
  expect(reports).toEqual([
    { name: "traps", size: 4, kind: "crashed", detail: "unreachable" },
    { name: "b" },
  ]);
  expect(terminated()).toEqual([true, false]);
});

test("a worker that dies without answering still gives its file a report", async () => {
  const { engine, workers, hung } = setUp();
  const report = engine.check(input("hangs"));
  await hung();
  workers[0]?.port.dispatchEvent(Object.assign(new Event("error"), { message: "gone" }));
  expect(await report).toMatchObject({ kind: "crashed", detail: "gone" });
});

test("when no worker can load the module, every call is rejected", async () => {
  const { engine, pending } = setUp({ load: () => Promise.reject(new Error("no module")) });
  const failure = { status: "rejected", reason: { name: "WorkerFailure", message: "no module" } };
  const calls = [engine.check(input("a")), engine.readers()];
  expect(await Promise.allSettled(calls)).toMatchObject([failure, failure]);
  expect(pending.at(-1)).toBe(0);
});

test("a trap in a batch is not blamed on the files beside it", async () => {
  const { engine } = setUp();
  expect(await engine.checkSome(["a", "traps"].map(input))).toEqual([{ name: "a" }]);
  expect(await engine.checkSome(["traps", "b"].map(input))).toMatchObject([{ kind: "crashed" }]);
});

test("cancel rejects every call and replaces a worker that stays busy", async () => {
  const { engine, started, hung, terminated } = setUp();
  const calls = Promise.allSettled([engine.check(input("hangs")), engine.check(input("b"))]);
  await hung();
  engine.cancel();
  expect(await calls).toMatchObject([{ reason: CANCELLED }, { reason: CANCELLED }]);
  expect(await engine.check(input("c"))).toEqual({ name: "c" });
  expect(started).toEqual(["hangs", "c"]);
  expect(terminated()).toEqual([true, false]);
});

test("cancel keeps a worker that finishes its file in time", async () => {
  const { engine, hung, release, terminated } = setUp();
  const call = engine.check(input("hangs"));
  await hung();
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  engine.cancel();
  await expect(call).rejects.toMatchObject(CANCELLED);
  release();
  await engine.check(input("b"));
  vi.advanceTimersByTime(CANCEL_GRACE_MS);
  expect(terminated()).toEqual([false]);
});

test("a withdrawn call never runs, and disturbs no other", async () => {
  const { engine, started, hung, release, terminated } = setUp();
  const withdrawal = new AbortController();
  const first = engine.check(input("hangs"));
  const withdrawn = engine.check(input("b"), "", withdrawal.signal);
  const last = engine.check(input("c"));
  await hung();
  withdrawal.abort();
  await expect(withdrawn).rejects.toMatchObject(CANCELLED);
  release();
  await Promise.all([first, last]);
  expect(started).toEqual(["hangs", "c"]);
  expect(terminated()).toEqual([false]);
});

async function withdrawHangingCall({ engine, hung }: ReturnType<typeof setUp>) {
  const withdrawal = new AbortController();
  const check = engine.check(input("hangs"), "", withdrawal.signal);
  await hung();
  withdrawal.abort();
  await expect(check).rejects.toMatchObject(CANCELLED);
}

test.each(["signal", "cancel"])("a check that is reading is stopped by %s", async (how) => {
  const { engine, started, terminated } = setUp();
  const withdrawal = new AbortController();
  const check = engine.check(input("reads"), "", withdrawal.signal);
  await vi.waitFor(() => expect(started).toEqual(["reads"]));
  // With no timer, nothing else can free the worker.
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  how === "signal" ? withdrawal.abort() : engine.cancel();
  await expect(check).rejects.toMatchObject(CANCELLED);
  expect(await engine.merge([])).toEqual(merged);
  await vi.runAllTimersAsync();
  expect(terminated()).toEqual([false]);
});

test("a merge does not wait for a withdrawn call", async () => {
  const scene = setUp();
  await withdrawHangingCall(scene);
  expect(await scene.engine.merge([])).toEqual(merged);
  expect(scene.terminated()).toEqual([true, false]);
});

test.each(["loads late", "fails to load"])(
  "a merge stays with a worker that is soon free, if the spare one %s",
  async (fate) => {
    let settle = () => {};
    const spare = new Promise<void>((resolve, reject) => {
      settle = fate === "loads late" ? resolve : () => reject(new Error("no module"));
    });
    const scene = setUp({ load: async (worker) => (worker > 0 ? spare : undefined) });
    await withdrawHangingCall(scene);
    const merge = scene.engine.merge([]);
    await vi.waitFor(() => expect(scene.workers).toHaveLength(2));
    scene.release();
    expect(await merge).toEqual(merged);
    settle();
    await vi.waitFor(() => expect(scene.terminated()).toEqual([false, true]));
  },
);

test("a merge does not take the worker from another job", async () => {
  const scene = setUp();
  await withdrawHangingCall(scene);
  const merges = Promise.all([scene.engine.merge([]), scene.engine.merge([])]);
  await vi.waitFor(() => expect(scene.terminated()).toEqual([false, true, true]));
  scene.release();
  expect(await merges).toEqual([merged, merged]);
});

test("a cancelled merge does not take the worker from the one job that is left", async () => {
  const scene = setUp();
  await withdrawHangingCall(scene);
  const other = scene.engine.crossCheck([]);
  const stop = new AbortController();
  const merge = scene.engine.merge([], {}, { signal: stop.signal });
  stop.abort();
  await expect(merge).rejects.toMatchObject(CANCELLED);
  await vi.waitFor(() => expect(scene.terminated()).toEqual([false, true]));
  scene.release();
  expect(await other).toBe("checked");
});

test("a merge waits for a call that is still wanted", async () => {
  const { engine, hung, release, terminated } = setUp();
  const check = engine.check(input("hangs"));
  await hung();
  const merge = engine.merge([]);
  release();
  expect(await Promise.all([check, merge])).toEqual([{ name: "hangs" }, merged]);
  expect(terminated()).toEqual([false]);
});

test("close frees the worker at once, and a later call starts another", async () => {
  const { engine, hung, terminated } = setUp();
  const call = engine.check(input("hangs"));
  await hung();
  engine.close();
  expect(terminated()).toEqual([true]);
  await expect(call).rejects.toMatchObject(CANCELLED);
  expect(await engine.check(input("b"))).toEqual({ name: "b" });
});
