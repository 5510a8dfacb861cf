import { expect, test, vi } from "vitest";
import { Engine } from "./engine.ts";
import * as node from "./hosts/node.ts";
import { asStoredJson } from "./stored-json.ts";
import { testEngine } from "./test-host.ts";
import type { MergeInput, MergeOptions, MergeResult } from "./types.ts";

const CANCELLED = { name: "AbortError" };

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
  const result = await testEngine().engine.merge([run(3, weight), run(5, 2)], { text: true });
  expect(await countIn(result)).toBe(String(3n * weight + 10n));
  expect(result.account.inputs).toMatchObject([
    { name: "run-3", status: "merged", weight, total_count: 3n },
    { name: "run-5", status: "merged", weight: 2n, total_count: 5n },
  ]);
  expect(JSON.parse(asStoredJson(result.account)).inputs[0].weight).toBe(String(weight));
});

test("many small files are each counted once", async () => {
  const progress: number[] = [];
  const result = await testEngine().engine.merge(
    runs(1000),
    { text: true },
    { onProgress: ({ done }) => progress.push(done) },
  );
  expect(await countIn(result)).toBe("500500");
  expect([progress[0], progress.at(-1)]).toEqual([1, 1000]);
});

test("an output of 30 MB arrives whole", async () => {
  const { engine } = testEngine();
  const blob = new Blob(
    Array.from({ length: 20_000 }, (_, i) => `${"f".repeat(1500)}${i}\n1\n1\n${i}\n\n`),
  );
  const { output } = await engine.merge([{ name: "wide", blob }]);
  expect(output?.size).toBeGreaterThan(30e6);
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
  const { engine } = testEngine();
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
    expect(await testEngine().engine.merge(runs(3), options, { onProgress })).toMatchObject({
      output: null,
      account: { diagnostics: [{ code: "invalid-option" }] },
    });
    expect(onProgress).not.toHaveBeenCalled();
  },
);

test("exactly the readers marked so can be written for", async () => {
  const { engine } = testEngine();
  for (const { llvm, can_write } of await engine.ask("consumers", {})) {
    const { output } = await engine.merge([run(1)], { llvm });
    expect(output !== null, `LLVM ${llvm}`).toBe(can_write);
  }
});

test("merges and checks that run together keep apart", async () => {
  const { engine } = testEngine();
  const merges = [runs(10), runs(20)].map((inputs) => engine.merge(inputs, { text: true }));
  expect((await engine.check(run(7))).summary?.total_count).toBe(7n);
  expect(await Promise.all(merges.map(async (merge) => countIn(await merge)))).toEqual([
    "55",
    "210",
  ]);
});

test.each(["signal", "cancel", "close"] as const)(
  "a merge stopped by %s tells no more progress, and its worker ends",
  async (how) => {
    const { engine, workers } = testEngine();
    const stop = new AbortController();
    const onProgress = vi.fn(() => (how === "signal" ? stop.abort() : engine[how]()));
    const merge = engine.merge(runs(10), {}, { signal: stop.signal, onProgress });
    await expect(merge).rejects.toMatchObject(CANCELLED);
    expect(workers.size).toBe(0);
    await engine.merge(runs(10));
    expect(onProgress).toHaveBeenCalledOnce();
  },
);

test("what a progress handler throws rejects the merge", async () => {
  const onProgress = () => {
    throw new RangeError("from the handler");
  };
  await expect(testEngine().engine.merge(runs(3), {}, { onProgress })).rejects.toThrow(RangeError);
});

test("in Node, where there is no worker to end, a cancelled merge reads no more", async () => {
  const engine = new Engine({ host: node });
  const inputs = runs(1000);
  const streams = inputs.map((input) => "blob" in input && vi.spyOn(input.blob, "stream"));
  const merge = engine.merge(inputs, {}, { onProgress: () => engine.cancel() });
  await expect(merge).rejects.toMatchObject(CANCELLED);
  await engine.merge(runs(2000));
  expect(streams[0]).toHaveBeenCalled();
  expect(streams.at(-1)).not.toHaveBeenCalled();
});
