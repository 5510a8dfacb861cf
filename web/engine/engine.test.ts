import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { comparisonOf, profileOf } from "./documents.ts";
import type { Engine } from "./engine.ts";
import { OpenFiles } from "./open-files.ts";
import { testEngine } from "./test-host.ts";
import type { FileReport, Input, Query } from "./types.ts";

const CANCELLED = { name: "AbortError" };
const QUERY: Query = { search: "", sort: "file", descending: false };
const RANGE = { first: 0, count: 10 };
const LARGE = 2n ** 63n + 1n;

/** A profile with one function, named as the file is. */
const file = (name: string) => ({ name, blob: new Blob([`${name}\n${LARGE}\n2\n${LARGE}\n1\n`]) });

let read: string[];
let release: () => void;
const hung = () => vi.waitFor(() => expect(read).toContain("hangs"), 30_000);

// A file's name can make its worker trap, or hang until it is released.
beforeEach(() => {
  read = [];
  const { deliver } = OpenFiles.prototype;
  vi.spyOn(OpenFiles.prototype, "deliver").mockImplementation(async function (
    this: OpenFiles,
    ...args
  ) {
    const { name } = args[0];
    read.push(name);
    if (name === "traps") throw new WebAssembly.RuntimeError("unreachable");
    if (name === "hangs") await new Promise<void>((resolve) => (release = resolve));
    return deliver.apply(this, args);
  });
});
afterEach(() => vi.restoreAllMocks());

async function checkAll(engine: Engine, inputs: Input[], signal?: AbortSignal) {
  const reports: FileReport[] = [];
  await engine.checkAll(inputs, (some) => reports.push(...some), { signal });
  return reports;
}

const outcomes = (reports: FileReport[]) =>
  reports.map(({ name, diagnostics }) => `${name} ${diagnostics[0]?.code ?? "ok"}`);

test("counts and hashes keep all 64 bits", async () => {
  const { engine } = testEngine();
  const input = file("f");
  expect((await engine.check(input)).summary?.max_count).toBe(LARGE);
  const { rows } = await profileOf(engine, input).functions(QUERY, RANGE);
  expect(rows).toMatchObject([{ hash: LARGE, first: LARGE, total: LARGE + 1n }]);
  expect(await profileOf(engine, input).counters(0, RANGE)).toEqual([LARGE, 1n]);
});

test("a site's values come by falling count", async () => {
  const blob = new Blob([":ir\nf\n1\n1\n100\n1\n1\n1\n3\n1:5\n2:70\n4:25\n"]);
  const [sizes] = await profileOf(testEngine().engine, { name: "f", blob }).valueSites(0, RANGE);
  expect(sizes?.values.map(({ value, count }) => [value, count])).toEqual([
    [2n, 70n],
    [4n, 25n],
    [1n, 5n],
  ]);
});

test("questions about several files can overlap, and each is answered from its own", async () => {
  const { engine, pending } = testEngine();
  const names = ["a", "longer", "z"];
  const pages = names.map((name) => profileOf(engine, file(name)).functions(QUERY, RANGE));
  expect((await Promise.all(pages)).map(({ rows }) => rows[0]?.name)).toEqual(names);
  expect(pending).toEqual([1, 2, 3, 2, 1, 0]);
});

test("the viewed profile is read once, whatever jobs run or crash meanwhile", async () => {
  const { engine } = testEngine();
  const viewed = file("viewed");
  await engine.check(viewed);
  await checkAll(engine, ["a", "traps"].map(file));
  await expect(engine.merge([file("traps")])).rejects.toThrow("unreachable");
  const { rows } = await profileOf(engine, viewed).functions(QUERY, RANGE);
  expect(rows).toMatchObject([{ name: "viewed" }]);
  expect(read.filter((name) => name === "viewed")).toHaveLength(1);
});

test("many files get their reports in order, and the job's worker ends", async () => {
  const { engine, workers } = testEngine();
  const names = Array.from({ length: 500 }, (_, index) => `f${index}`);
  expect(outcomes(await checkAll(engine, names.map(file)))).toEqual(names.map((n) => `${n} ok`));
  expect(workers.size).toBe(0);
});

test("a file over the limit is refused unread", async () => {
  const { engine } = testEngine();
  const { file_bytes } = await engine.ask("limits", {});
  vi.spyOn(Blob.prototype, "size", "get").mockReturnValue(file_bytes + 1);
  const streams = vi.spyOn(Blob.prototype, "stream");
  expect(outcomes(await checkAll(engine, [file("f")]))).toEqual(["f limit-exceeded"]);
  expect(streams).not.toHaveBeenCalled();
});

test("a file that has shrunk is an error, and not the previous file's bytes", async () => {
  const { engine } = testEngine();
  await engine.check(file("f"));
  const { stream } = Blob.prototype;
  vi.spyOn(Blob.prototype, "stream").mockImplementation(() => stream.call(new Blob(["g"])));
  const shrunk = file("g");
  expect(outcomes([await engine.check(shrunk)])).toEqual(["g unreadable"]);
  await expect(profileOf(engine, shrunk).functions(QUERY, RANGE)).rejects.toThrow(
    "probably changed",
  );
});

test("an input that the browser withheld is reported with its reason", async () => {
  const withheld: Input = { name: "a", failure: { kind: "unreadable", detail: "denied" } };
  expect(await checkAll(testEngine().engine, [withheld, file("f")])).toMatchObject([
    { diagnostics: [{ message: "the file cannot be read: denied" }] },
    { status: "ok" },
  ]);
});

test("a trap is reported for its file, and the calls behind it are answered", async () => {
  const { engine } = testEngine();
  const reports = await Promise.all(["traps", "b"].map((name) => engine.check(file(name))));
  expect(outcomes(reports)).toEqual(["traps internal-error", "b ok"]);
});

test("a trap is not blamed on the files beside it", async () => {
  const inputs = ["a", "b", "traps", "c", "traps"].map(file);
  expect(outcomes(await checkAll(testEngine().engine, inputs))).toEqual([
    "a ok",
    "b ok",
    "traps internal-error",
    "c ok",
    "traps internal-error",
  ]);
});

test("a worker that dies without answering still gives its file a report", async () => {
  const { engine, workers } = testEngine();
  const report = engine.check(file("hangs"));
  await hung();
  for (const worker of workers)
    worker.dispatchEvent(Object.assign(new Event("error"), { message: "gone" }));
  expect((await report).diagnostics[0]?.message).toContain("gone");
});

test("when the module does not load, every call and job is rejected", async () => {
  const { engine, pending } = testEngine(() => Promise.reject(new Error("no module")));
  const failure = { status: "rejected", reason: { message: "no module" } };
  const work = [
    engine.check(file("a")),
    engine.ask("consumers", {}),
    checkAll(engine, [file("a")]),
  ];
  expect(await Promise.allSettled(work)).toMatchObject([failure, failure, failure]);
  expect(pending.at(-1)).toBe(0);
});

test("cancel rejects every call and job, and ends the workers that are busy", async () => {
  const { engine, workers } = testEngine();
  const work = [
    engine.check(file("hangs")),
    engine.check(file("b")),
    engine.merge([file("hangs")]),
  ];
  await hung();
  engine.cancel();
  expect(await Promise.allSettled(work)).toMatchObject(work.map(() => ({ reason: CANCELLED })));
  expect(workers.size).toBe(0);
  expect((await engine.check(file("c"))).status).toBe("ok");
  expect(read).not.toContain("b");
});

test("a job's signal ends its worker, and a cancel leaves the viewed profile open", async () => {
  const { engine, workers } = testEngine();
  const viewed = file("viewed");
  await engine.check(viewed);
  const stop = new AbortController();
  const job = checkAll(engine, [file("hangs")], stop.signal);
  await hung();
  stop.abort();
  await expect(job).rejects.toMatchObject(CANCELLED);
  expect(workers.size).toBe(1);
  engine.cancel();
  await profileOf(engine, viewed).functions(QUERY, RANGE);
  expect(read).toEqual(["viewed", "hangs"]);
});

test("a withdrawn call never runs, and disturbs no other", async () => {
  const { engine } = testEngine();
  const withdrawal = new AbortController();
  const first = engine.check(file("hangs"));
  const withdrawn = engine.check(file("b"), { signal: withdrawal.signal });
  const last = engine.check(file("c"));
  await hung();
  withdrawal.abort();
  await expect(withdrawn).rejects.toMatchObject(CANCELLED);
  release();
  expect(outcomes(await Promise.all([first, last]))).toEqual(["hangs ok", "c ok"]);
  expect(read).toEqual(["hangs", "c"]);
});

test("a check that is withdrawn while it runs holds up no other call", async () => {
  const { engine } = testEngine();
  const withdrawal = new AbortController();
  const withdrawn = engine.check(file("hangs"), { signal: withdrawal.signal });
  const next = engine.check(file("b"));
  await hung();
  withdrawal.abort();
  await expect(withdrawn).rejects.toMatchObject(CANCELLED);
  expect((await next).status).toBe("ok");
});

test("a merge does not wait for a call", async () => {
  const { engine } = testEngine();
  const check = engine.check(file("hangs"));
  await hung();
  expect((await engine.merge([file("a")])).account.totals.merged).toBe(1);
  release();
  await check;
});

test("close frees the worker, and a profile from before still answers", async () => {
  const { engine, workers } = testEngine();
  const input = file("f");
  await engine.check(input);
  engine.close();
  expect(workers.size).toBe(0);
  expect((await profileOf(engine, input).functions(QUERY, RANGE)).rows).toMatchObject([
    { name: "f" },
  ]);
});

test("a wrong argument is refused by name, and the open profile stays", async () => {
  const profile = profileOf(testEngine().engine, file("f"));
  await expect(profile.counters(1, RANGE)).rejects.toEqual(
    new RangeError("there is no function with the id 1"),
  );
  await expect(profile.functions({ sort: "size" as "file" }, RANGE)).rejects.toThrow(
    /sort must be one of .*, not "size"/,
  );
  expect(await profile.counters(0, RANGE)).toHaveLength(2);
  expect(read).toEqual(["f"]);
});

test("a profile stays open beside the two that are compared", async () => {
  const { engine } = testEngine();
  const profile = profileOf(engine, file("viewed"));
  const comparison = comparisonOf(engine, file("a"), file("b"), {});
  for (const _ of ["opens", "finds them open"]) {
    expect((await profile.overview("plain")).functions).toBe(1);
    expect((await comparison.verdict()).figures?.statuses.added.functions).toBe(1);
  }
  expect(read).toEqual(["viewed", "a", "b"]);
});

test("a name with half a character is still reported", async () => {
  expect((await testEngine().engine.check({ ...file("f"), name: "a\ud800" })).name).toBe("a\ufffd");
});
