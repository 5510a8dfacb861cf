import { setImmediate as settle } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import type { FileReport, Input } from "../../engine/types.ts";
import { Checks } from "./checks.ts";
import { FileSet } from "./file-set.ts";

/** A set whose checks are answered by hand. A report's name says what was asked. */
async function setUp(...names: string[]) {
  const checks: { asked: string; answer(): void; fail(error: Error): void }[] = [];
  const onFailure = vi.fn();
  const ask = ({ name }: Input, llvm = "") =>
    new Promise<FileReport>((resolve, fail) => {
      const asked = `${name}${llvm}`;
      const answer = () => resolve({ name: asked, status: "ok" } as FileReport);
      checks.push({ asked, answer, fail });
    });
  const files = new FileSet();
  const loop = new Checks(
    {
      check: (input, settings) => ask(input, settings?.llvm),
      async checkAll(inputs, onReports, settings) {
        for (const input of inputs) onReports([await ask(input, settings?.llvm)]);
      },
      aboutSetAside: async () => [],
      crossCheck: async () => ({ diagnostics: [] }),
    },
    files,
    onFailure,
  );
  files.add({ entries: names.map((name) => ({ name, input: { name, blob: new Blob() } })) });
  loop.refresh();
  await settle();
  async function answer(...indices: number[]) {
    for (const index of indices) {
      checks[index]?.answer();
      await settle();
    }
  }
  const reports = () => files.entries.value.map(({ report }) => report?.name);
  return { files, loop, checks, answer, reports, onFailure };
}

test.each([
  ["first", []],
  ["second", [0]],
])("a file that is selected during the %s check does not wait its turn", async (_, answered) => {
  const { files, checks, answer, reports } = await setUp("a", "b", "c");
  await answer(...answered);
  files.selectedId.value = 2;
  await answer(0);
  await answer(checks.findIndex(({ asked }) => asked === "c"));
  expect(reports()).toEqual(["a", undefined, "c"]);
});

test("a late report for the previous reader is dropped", async () => {
  const { loop, answer, reports } = await setUp("a");
  loop.setReader("22");
  await settle();
  await answer(1, 0);
  expect(reports()).toEqual(["a22"]);
});

test("a late report does not bring back a removed file", async () => {
  const { files, answer, reports } = await setUp("a");
  for (const entry of files.entries.value) files.remove(entry);
  await answer(0);
  expect(reports()).toEqual([]);
});

test("stopping keeps the reports so far, and resuming checks only the rest", async () => {
  const { loop, checks, answer, reports } = await setUp("a", "b", "c");
  await answer(0, 1);
  loop.stop();
  expect(reports()).toEqual(["a", "b", undefined]);
  loop.resume();
  await settle();
  await answer(3);
  expect(checks).toHaveLength(4);
  expect(reports()).toEqual(["a", "b", "c"]);
});

test("a failure of the engine ends the checking and is passed on", async () => {
  const { loop, checks, onFailure } = await setUp("a", "b");
  checks[0]?.fail(new Error("no module"));
  await settle();
  expect(onFailure).toHaveBeenCalledExactlyOnceWith(new Error("no module"));
  expect(loop.running.value).toBe(false);
});
