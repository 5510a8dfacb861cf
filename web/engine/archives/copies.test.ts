import { expect, test } from "vitest";
import { tar } from "../../../e2e/archives.ts";
import { testEngine } from "../test-host.ts";

const run = (count: number) => Buffer.from(`f\n1\n1\n${count}\n`);
const found = (name: string, bytes: Buffer) => ({
  name,
  blob: new Blob([bytes as BlobPart]),
  isFound: true,
});
const inputsOf = async (...given: ReturnType<typeof found>[]) =>
  (await testEngine().engine.gather(given)).inputs.map(({ name }) => name);

const packed = await tar({ "runs/a.proftext": run(1), "runs/b.proftext": run(2) });

test("a run that lies beside its archive counts once, and one that differs is another", async () => {
  const build = { "runs/a.proftext": run(1), "runs/b.proftext": run(3), "up.tar": packed };
  const expected = ["runs/a.proftext", "runs/b.proftext", "up.tar/runs/b.proftext"];
  const inFolder = Object.entries(build).map(([name, bytes]) => found(`ci/${name}`, bytes));
  expect(await inputsOf(...inFolder)).toEqual(expected.map((name) => `ci/${name}`));
  expect(await inputsOf(found("ci", await tar(build)))).toEqual(
    expected.map((name) => `ci/${name}`),
  );
});

test("two archives can hold equal runs", async () => {
  expect(await inputsOf(found("ci/linux.tar", packed), found("ci/mac.tar", packed))).toHaveLength(
    4,
  );
});
