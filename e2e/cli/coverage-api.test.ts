// The API in Node, beside the command.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import type * as Api from "../../web/api/index.ts";
import { archiveOf, commandGives, fileAt, PATCH, unpacked } from "../coverage-builds.ts";
import { folderWith } from "./cli.ts";

const { coverage }: typeof Api = await import(pathToFileURL("dist/lib/node/index.js").href);

test("coverage() takes a filter, a patch, a baseline and sources, as the command does", async () => {
  const project = unpacked("parcel", folderWith());
  const build = (name: string) => fileAt(join(project, "build", name));
  writeFileSync(join(project, PATCH.name), PATCH.bytes);
  const report = await coverage([build("parcel"), build("many.profraw")], {
    ignore: ["third_party"],
    diff: PATCH,
    baseline: build("few.profraw"),
    sources: fileAt(join(project, "src/rates.cc")),
  });
  const theirs = JSON.parse(
    commandGives(
      `${project}/build`,
      "--format=json",
      "--ignore=third_party",
      `--diff=${project}/${PATCH.name}`,
      `--baseline=${project}/build/few.profraw`,
    ),
  );
  const { totals, patch, baseline, filtered } = theirs;
  expect(report).toMatchObject({ totals, patch, baseline, filtered, diagnostics: [] });
  expect((await report.file("/ci/parcel/src/rates.cc")).text?.[1]).toBe('#include "check.h"');
  await expect(report.file("rates.cc")).rejects.toThrow(RangeError);
});

test("an earlier result still answers after another has been opened", async () => {
  const [parcel, tally] = [await coverage(archiveOf("parcel")), await coverage(archiveOf("tally"))];
  expect(await (await parcel.export("lcov")).text()).toContain("SF:/ci/parcel/src/main.cc");
  expect(await (await tally.export("lcov")).text()).toContain("SF:/ci/tally/src/main.rs");
});

test("runs without a program give a diagnostic, and no figures", async () => {
  const report = await coverage(fileAt("e2e/fixtures/flow-a.profraw"));
  expect(report).toMatchObject({
    has_figures: false,
    diagnostics: [{ code: "no-coverage-mapping" }],
  });
  await expect(report.export("lcov")).rejects.toThrow(RangeError);
});

test("a report of schema 1 opens whole", async () => {
  const stored = fileAt("e2e/fixtures/coverage/schema-1.json");
  const report = await coverage(stored);
  const again = await report.export("json", { embedSources: true });
  const frozen = JSON.parse(stored.bytes.toString());
  // Where a source lay means nothing on another machine.
  for (const file of frozen.files) delete file.source;
  expect(JSON.parse(await again.text())).toMatchObject(frozen);
  expect([report.totals.lines, report.patch?.lines, report.baseline?.gained]).toEqual([
    frozen.totals.lines,
    { count: 4, covered: 2 },
    frozen.baseline.gained,
  ]);
});

test("reports are not added up, nor given a baseline", async () => {
  const stored = fileAt("e2e/fixtures/coverage/schema-1.json");
  await expect(coverage([stored, stored])).rejects.toThrow("give one");
  await expect(coverage(stored, { baseline: stored })).rejects.toThrow("needs the programs");
});

test("the command puts sources into its JSON only when it is asked to", () => {
  const project = unpacked("parcel", folderWith());
  const texts = (...flags: string[]) =>
    JSON.parse(
      commandGives(project, "--format=json", `--sources=${project}`, ...flags),
    ).files.flatMap((file: { text?: string }) => file.text ?? []);
  expect(texts()).toEqual([]);
  expect(texts("--embed-sources")).toContain(readFileSync(join(project, "src/route.cc"), "utf8"));
});
