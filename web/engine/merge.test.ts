// The client and the real module, joined by a message channel in place of a worker.
import { readFileSync } from "node:fs";
import { expose, proxy } from "comlink";
import { expect, onTestFinished, test, vi } from "vitest";
import createCore from "#core";
import { Backend } from "./backend.ts";
import { BATCH_FILES } from "./batches.ts";
import { encodeAccount } from "./decode.ts";
import { Engine } from "./engine.ts";
import type { MergeInput, MergeOptions, MergeResult } from "./merge-types.ts";

const core = await createCore({ wasmBinary: readFileSync("build/wasm/core.wasm") });
const CANCELLED = { name: "AbortError" };

function setUp() {
  const backends: Backend[] = [];
  const engine = new Engine({
    spawn() {
      const { port1: port, port2 } = new MessageChannel();
      const backend = new Backend(core);
      vi.spyOn(backend, "dropJob");
      backends.push(backend);
      expose(() => proxy(backend), port2);
      return Object.assign(port, { terminate: () => port.close() });
    },
  });
  onTestFinished(() => engine.close());
  return { engine, backends };
}

const run = (count: number | bigint, weight?: number | bigint): MergeInput => ({
  name: `run-${count}`,
  blob: new Blob([`f\n1\n1\n${count}\n`]),
  weight,
});
const runs = (length: number) => Array.from({ length }, (_, i) => run(i + 1));
const countIn = async ({ output }: MergeResult) =>
  (await output?.text())?.match(/# Counter Values:\n(\d+)/)?.[1];

test("weights and counts keep all 64 bits", async () => {
  const weight = 2n ** 62n + 1n;
  const result = await setUp().engine.merge([run(3, weight), run(5, 2)], { text: true });
  expect(await countIn(result)).toBe(String(3n * weight + 10n));
  expect(result.account.inputs).toMatchObject([
    { name: "run-3", status: "merged", weight, total_count: 3n },
    { name: "run-5", status: "merged", weight: 2n, total_count: 5n },
  ]);
  expect(JSON.parse(encodeAccount(result.account)).inputs[0].weight).toBe(String(weight));
});

test("many small files go in a few batches, each counted once", async () => {
  const progress: number[] = [];
  const result = await setUp().engine.merge(
    runs(1000),
    { text: true },
    { onProgress: ({ done }) => progress.push(done) },
  );
  expect(await countIn(result)).toBe("500500");
  const steps = progress.map((done, index) => done - (progress[index - 1] ?? 0));
  expect(steps.slice(0, 3)).toEqual([1, 3, 12]);
  expect(steps.length).toBeLessThan(20);
  expect([Math.max(...steps), progress.at(-1)]).toEqual([BATCH_FILES, 1000]);
});

test("an output of many chunks arrives whole", async () => {
  const { engine } = setUp();
  const blob = new Blob(
    Array.from({ length: 20_000 }, (_, i) => `${"f".repeat(1500)}${i}\n1\n1\n${i}\n\n`),
  );
  const { write } = core.MergeJob.prototype;
  let chunks = 0;
  const spy = vi.spyOn(core.MergeJob.prototype, "write");
  spy.mockImplementation(function (this: unknown, receive: unknown) {
    write.call(this, (chunk: Uint8Array) => {
      chunks++;
      (receive as (chunk: Uint8Array) => void)(chunk);
    });
  });
  onTestFinished(() => spy.mockRestore());
  const { output } = await engine.merge([{ name: "wide", blob }]);
  expect(chunks).toBeGreaterThan(1);
  const { summary } = await engine.check({ name: "output", blob: output ?? new Blob() });
  expect(summary).toMatchObject({ functions: 20_000, total_count: 199_990_000n });
});

test.each<[string, MergeInput, string]>([
  [
    "withheld",
    { name: "x", failure: { kind: "unreadable", detail: "denied" } },
    "cannot be read: denied",
  ],
  ["of weight 0", run(9, 0), 'the weight "0" is invalid'],
  ["of a fractional weight", run(9, 1.5), 'the weight "1.5" is invalid'],
  ["of too great a weight", run(9, 2n ** 64n), "from 1 to 18446744073709551615"],
])("an input %s fails the merge unless it is skipped", async (_, bad, message) => {
  const { engine } = setUp();
  const { account, output } = await engine.merge([run(1), bad, run(2)]);
  expect(output).toBeNull();
  expect(account.inputs[1]?.diagnostics[0]?.message).toContain(message);
  const options = { text: true, skipBadInputs: true };
  expect(await countIn(await engine.merge([run(1), bad, run(2)], options))).toBe("3");
});

test.each<MergeOptions>([{ llvm: "999" }, { function: "(" }])(
  "the options %j are refused before any input is read",
  async (options) => {
    const onProgress = vi.fn();
    expect(await setUp().engine.merge(runs(3), options, { onProgress })).toMatchObject({
      output: null,
      account: { diagnostics: [{ code: "invalid-option" }] },
    });
    expect(onProgress).not.toHaveBeenCalled();
  },
);

test("exactly the readers marked so can be written for", async () => {
  const { engine } = setUp();
  for (const { llvm, can_write } of await engine.readers()) {
    const { output } = await engine.merge([run(1)], { llvm });
    expect(output !== null, `LLVM ${llvm}`).toBe(can_write);
  }
});

test("merges and checks that take turns keep apart", async () => {
  const { engine } = setUp();
  const merges = [runs(10), runs(20)].map((inputs) => engine.merge(inputs, { text: true }));
  expect((await engine.check(run(7))).summary?.total_count).toBe(7n);
  expect(await Promise.all(merges.map(async (merge) => countIn(await merge)))).toEqual([
    "55",
    "210",
  ]);
});

test.each(["signal", "cancel"])(
  "a merge stopped by %s reads no more, and is freed",
  async (how) => {
    const { engine, backends } = setUp();
    const stop = new AbortController();
    const onProgress = vi.fn(() => (how === "signal" ? stop.abort() : engine.cancel()));
    const merge = engine.merge(runs(10), {}, { signal: stop.signal, onProgress });
    await expect(merge).rejects.toMatchObject(CANCELLED);
    await engine.limits();
    expect(onProgress).toHaveBeenCalledOnce();
    expect(backends[0]?.dropJob).toHaveBeenCalledOnce();
    expect(backends).toHaveLength(1);
  },
);

test("closing in the middle of a merge starts no new worker", async () => {
  const { engine, backends } = setUp();
  const merge = engine.merge(runs(10), {}, { onProgress: () => engine.close() });
  await expect(merge).rejects.toMatchObject(CANCELLED);
  await new Promise(setImmediate);
  expect(backends).toHaveLength(1);
});

test("a merge whose worker is lost to another call fails, and gives no partial output", async () => {
  const { engine } = setUp();
  const onProgress = () =>
    engine
      .bytes({ name: "gone", failure: { kind: "unreadable" } })
      .map()
      .catch(() => {});
  await expect(engine.merge(runs(10), {}, { onProgress })).rejects.toThrow(
    /was replaced: the file cannot be read/,
  );
});
