// The main flows, in the engine of Safari.
import { appendFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { tarGz, zip, zstd } from "./archives.ts";
import { archiveOf, commandGives, MISSED_BRANCHES, unpacked } from "./coverage-builds.ts";
import { countsIn, cut, INDEXED, named, RAW, TEXT, textProfile } from "./files.ts";
import { test } from "./webkit-page.ts";

const FILES = "[aria-label=Files] [role=option]";
const ROWS = "[aria-label=Functions] [role=row]:has([role=gridcell])";
const ACCOUNT = "[aria-label=Account] tbody tr";

test("files of each format open, and a damaged one is diagnosed", async ({ webkit }) => {
  await webkit.browse(RAW, INDEXED, TEXT, cut(RAW, 1200));
  await webkit.expectTexts(
    FILES,
    /Healthy: raw version 10/,
    /Healthy: indexed version 13/,
    /Healthy: text/,
    /Error: truncated/,
  );
  await webkit.click(FILES, "cut-");
  await webkit.expectTexts("[aria-label=Diagnostics] article", /cut short in the counters section/);
});

test("the function table is searched, and shows a function's counters", async ({ webkit }) => {
  await webkit.browse(RAW);
  await (await webkit.find("[aria-label='Search functions']")).sendKeys("checksum");
  await webkit.expectTexts(ROWS, /checksum\(char const\*, int\).*13,000/);
  await webkit.click(ROWS);
  await webkit.expectTexts("[aria-label='Function detail']", /checksum.*8,000/);
});

test("archives are unpacked", async ({ webkit }) => {
  const log = Buffer.from("ok 1 - adds\n");
  await webkit.browse(
    { name: "a.tgz", bytes: await tarGz({ "run.profraw": RAW.bytes, "test.log": log }) },
    { name: "b.zip", bytes: await zip({ "run.profdata": INDEXED.bytes }) },
    { name: "c.zst", bytes: zstd(RAW.bytes) },
  );
  await webkit.expectTexts(FILES, /run\.profraw.*Healthy/, /run\.profdata.*Healthy/, /Healthy/);
  await webkit.expectTexts(".set-aside summary", /1 other file set aside/);
});

test("a conversion gives the bytes that llvm-profdata gives", async ({ webkit }) => {
  await webkit.click("#reader option", "LLVM 22");
  await webkit.browse(RAW);
  await webkit.click("button", "Merge");
  await webkit.click("form button", "Convert 1 file");
  expect(await webkit.download("Download")).toEqual(INDEXED.bytes);
});

test("many files merge to the sum of their counts", async ({ webkit }) => {
  await webkit.browse(...Array.from({ length: 200 }, (_, i) => named(`${i}.profraw`, RAW)));
  await webkit.click("button", "Merge");
  await webkit.click("#format option", "Text");
  await webkit.click("form button", "Merge 200 files");
  const bytes = await webkit.download("Download");
  expect(countsIn({ name: "merged", bytes })).toEqual(countsIn(TEXT, 200n));
});

test("files that went or changed after they were opened are rejected", async ({ webkit }) => {
  await webkit.browse(...["a", "gone", "grown", "z"].map((name) => named(name, RAW)));
  await webkit.expectTexts(FILES, ...Array(4).fill(/Healthy/));
  rmSync(join(webkit.folder, "gone"));
  appendFileSync(join(webkit.folder, "grown"), RAW.bytes);
  utimesSync(join(webkit.folder, "grown"), 1, 1);
  await webkit.click("button", "Merge");
  await webkit.click("form button", "Merge 4 files");
  await webkit.expectTexts(
    ACCOUNT,
    /Not merged/,
    /^gone.*Rejected/,
    /^grown.*Rejected/,
    /Not merged/,
  );
});

test("two profiles are compared", async ({ webkit }) => {
  const run = (name: string, counts: number[]) => named(name, textProfile([{ name: "f", counts }]));
  await webkit.browse(run("base.proftext", [75, 25]), run("next.proftext", [25, 75]));
  await webkit.click("button", "Compare");
  await webkit.expectTexts("[aria-label=Scores]", /Overlap50\.000%/);
});

test("a shared link shows the diagnosis", async ({ webkit }) => {
  await webkit.browse(cut(RAW, 1200));
  await webkit.click("button", "Share…");
  const link = await (await webkit.find("[aria-label=Link]")).getProperty("value");
  await webkit.driver.get("about:blank");
  await webkit.driver.get(link);
  await webkit.expectTexts("[aria-label='Shared report']", /cut short in the counters section/);
});

for (const { project, file, line, condition, lack } of MISSED_BRANCHES) {
  test(`a build of ${project} leads to a missed branch, and to the command's lcov`, async ({
    webkit,
  }) => {
    await webkit.browse(archiveOf(project));
    await webkit.click("[role=treegrid] [role=row]", file);
    await webkit.find(".token-keyword");
    await webkit.click("button", "Next miss");
    await webkit.click(`[aria-current][data-line="${line}"] .line-note`, lack);
    await webkit.find(".line-details", `${condition} true 0`);
    await webkit.click("button", "All files");
    expect((await webkit.download("lcov")).toString()).toBe(
      commandGives(unpacked(project, webkit.folder), "--format=lcov"),
    );
  });
}
