import { join } from "node:path";
import { expect } from "@playwright/test";
import { tar } from "./archives.ts";
import {
  countsIn,
  cut,
  EMPTY,
  INDEXED,
  named,
  RAW,
  RAW_8,
  RUN_8,
  RUN_8_TEXT,
  RUN_10,
  RUN_10_TEXT,
  save,
  TEXT,
  textProfile,
} from "./files.ts";
import { test } from "./viewer-page.ts";

test("a merge that is found beside its own run is not added to it", async ({ viewer, page }) => {
  const bytes = await tar({ [RAW.name]: RAW.bytes, [INDEXED.name]: INDEXED.bytes });
  await viewer.dropToMerge({ name: "ci.tar", bytes });
  await viewer.merge();
  await expect(page.getByText("2 inputs: 1 merged, 1 repeated")).toBeVisible();
  await expect(page.getByRole("row", { name: INDEXED.name }).last()).toContainText("Repeated");
});

test("a raw 8 and a raw 10 file merge to the sum of their counts", async ({ viewer, page }) => {
  const expected = countsIn(RUN_8_TEXT, 3n);
  for (const [record, counts] of Object.entries(countsIn(RUN_10_TEXT, 5n))) {
    expected[record] = counts.map((count, i) => count + (expected[record]?.[i] ?? 0n));
  }
  expect(expected["_Z4signl 6346460"]?.[0], "both runs count").toBeGreaterThan(300n);

  await viewer.dropToMerge(RUN_8, RUN_10);
  await page.getByLabel(`Weight of ${RUN_8.name}`).fill("3");
  await page.getByLabel(`Weight of ${RUN_10.name}`).fill("5");
  await viewer.merge();
  await expect(viewer.account).toHaveText([/raw version 8.*Merged/, /raw version 10.*Merged/]);
  const indexed = await viewer.download();
  expect(indexed.name).toBe("merged.profdata");

  await page.getByLabel("Format").selectOption("text");
  await viewer.merge();
  expect(countsIn(await viewer.download())).toEqual(expected);

  await viewer.button("Clear").click();
  await viewer.dropToMerge(indexed);
  await page.getByLabel("Format").selectOption("text");
  await viewer.merge();
  expect(countsIn(await viewer.download()), "so does the indexed download").toEqual(expected);
});

test("converting a file gives the bytes that llvm-profdata gives", async ({ viewer, page }) => {
  await viewer.chooseReader("22");
  await viewer.drop(RAW, RAW_8);
  await viewer.button("Convert…").click();
  await expect(page.getByLabel("Target release")).toHaveValue("22");
  await viewer.merge();
  expect(await viewer.download()).toEqual({ ...INDEXED, name: "ledger.llvm-22.profdata" });
});

test("the target release sets the version, and what is lost is said", async ({ viewer, page }) => {
  await viewer.dropToMerge(RAW);
  await page.getByLabel("Target release").selectOption("14");
  await viewer.merge();
  await expect(viewer.verdict).toContainText("indexed version 7");
  await expect(viewer.diagnostics.filter({ hasText: "data-dropped" })).toContainText("binary id");
  expect((await viewer.download()).bytes.readUint32LE(8)).toBe(7);
});

test("bad inputs stop a merge until they are skipped, with advice once", async ({
  viewer,
  page,
}) => {
  const bad = [named("a.profraw", cut(RAW, 512)), named("b.profraw", cut(RAW, 600))];
  await viewer.dropToMerge(RAW, EMPTY, ...bad);
  await viewer.merge();
  await expect(viewer.verdict).toHaveText("Nothing was written");
  await expect(viewer.button("Download")).toHaveCount(0);
  await expect(viewer.diagnostics).toHaveText([
    /2 of 4 inputs could not be merged/,
    /truncated 2 times.*a\.profraw.*b\.profraw/,
    /skipped 1 empty run/,
  ]);
  const advice = await viewer.diagnostics.last().getByLabel("Advice").locator("li").allInnerTexts();
  expect(advice.length).toBeGreaterThan(0);
  expect(advice).toEqual([...new Set(advice)]);

  await page.getByLabel("--failure-mode=all").check();
  await viewer.merge();
  await expect(viewer.verdict).toContainText("4 inputs: 1 merged, 1 empty, 2 rejected");
  await expect(viewer.account).toHaveText([
    /binary id \w+Merged.*100%/,
    /Empty/,
    /Rejected/,
    /Rejected/,
  ]);
  const { bytes } = await viewer.download(() => viewer.button("Save the account").click());
  expect(JSON.parse(bytes.toString())).toMatchObject({
    totals: { inputs: 4, merged: 1, empty: 1, rejected: 2 },
    inputs: [{ name: RAW.name, weight: "1", share: 1 }, {}, {}, {}],
  });
});

test("mixed kinds merge only when that is allowed", async ({ viewer, page }) => {
  await viewer.dropToMerge(RAW, RUN_10);
  await viewer.merge();
  await expect(viewer.diagnostics).toContainText([/ledger\.profraw.*`?--allow-mixed/]);
  await expect(viewer.verdict).toHaveText("Nothing was written");
  await page.getByLabel("--allow-mixed").check();
  await viewer.merge();
  await expect(viewer.verdict).toContainText("2 merged");
});

test("sparse output and name filters leave functions out", async ({ viewer, page }) => {
  const counts = { keep: 1, keep_idle: 0, keep_not: 1, other: 1 };
  await viewer.dropToMerge(
    textProfile(Object.entries(counts).map(([name, n]) => ({ name, counts: [n] }))),
  );
  await page.getByLabel("Format").selectOption("text");
  await page.getByLabel("--sparse").check();
  await page.getByText("Filter by name").click();
  await page.getByLabel("Only functions matching").fill("^keep");
  await page.getByLabel("No functions matching").fill("(");
  await viewer.merge();
  await expect(viewer.diagnostics).toContainText(["invalid-option"]);
  await page.getByLabel("No functions matching").fill("not$");
  await viewer.merge();
  expect(countsIn(await viewer.download())).toEqual({ "keep 1": [1n] });
});

test("the account lists dropped records and saturated counters", async ({ viewer, page }) => {
  const big = { name: "big", counts: [2n ** 63n] };
  await viewer.dropToMerge(
    named("old", textProfile([big, { name: "_Z4signl", counts: [1] }])),
    named("new", textProfile([big, { name: "_Z4signl", counts: [1, 2] }])),
  );
  await viewer.merge();
  for (const [title, row] of [
    [
      "Records dropped",
      /^sign\(long\) hash 0x0+1, 1 counter: 1 input, first old, lost 25% of its counts$/,
    ],
    ["Counters saturated", /^big hash 0x0+1, 1 counter$/],
  ] as const) {
    await page.getByText(title).click();
    await expect(
      page.getByRole("group").filter({ hasText: title }).getByRole("listitem"),
    ).toHaveText([row]);
  }
});

test("a bad weight or no input holds the merge back, and says why", async ({ viewer, page }) => {
  await viewer.dropToMerge(RAW, TEXT);
  await page.getByLabel(`Weight of ${TEXT.name}`).fill("0.5");
  await expect(viewer.button("Merge 2 files")).toBeDisabled();
  await expect(viewer.button("Merge 2 files")).toHaveAccessibleDescription(
    /weight of ledger\.proftext must be a whole number/,
  );
  await page.getByRole("checkbox", { name: "All 2 files" }).uncheck();
  await expect(viewer.button("Merge 0 files")).toHaveAccessibleDescription(
    "Select at least one file.",
  );
});

test("an output can be opened, and is withheld once the form changes", async ({ viewer, page }) => {
  await viewer.dropToMerge(RAW, TEXT);
  await viewer.merge();
  await viewer.button("Open it here").click();
  await viewer.showFunction("classify");
  await expect(viewer.region("Counters").getByRole("cell")).toHaveText(["2,000", "1,642", "184"]);

  await viewer.button("Merge").click();
  await expect(viewer.region("Inputs")).toContainText("2 of 3 selected");
  await expect(viewer.button("Download")).toBeVisible();
  await page.getByLabel("--sparse").check();
  await expect(viewer.verdict).toContainText("have changed since this merge");
  await expect(viewer.button("Download")).toHaveCount(0);
});

test("two thousand inputs can be picked, weighted and searched", async ({ viewer, page }) => {
  const run = (i: number) => textProfile([{ name: "f", counts: [1, i] }]);
  const runs = Array.from({ length: 2000 }, (_, i) =>
    named(`runs/${i < 500 ? "long" : "short"}/${i}`, i === 1234 ? cut(RAW, 512) : run(i)),
  );
  save(viewer.folder, runs);
  await viewer.dropPaths([join(viewer.folder, "runs")]);
  await viewer.ready();
  await viewer.button("Merge").click();
  await page.getByRole("searchbox", { name: "Filter inputs" }).fill("/long/");
  await page.getByLabel("Weight of all 500 matching files").fill("10");
  await page.getByLabel("Format").selectOption("text");
  await page.getByLabel("Skip bad inputs").check();
  await viewer.merge();

  const sumBelow = (n: bigint) => (n * (n - 1n)) / 2n;
  expect(countsIn(await viewer.download())).toEqual({
    "f 1": [10n * 500n + 1499n, sumBelow(2000n) + 9n * sumBelow(500n) - 1234n],
  });
  await expect(viewer.account).toHaveCount(20);
  await viewer.region("Account").getByRole("button", { name: "Next page" }).click();
  await expect(viewer.account.first()).toContainText("runs/long/20");
  await viewer.button("Share").click();
  await expect(viewer.account.first()).toContainText("runs/long/499");
  await viewer.button(/^Rejected: ?1$/).click();
  await expect(viewer.account).toHaveText([/^runs\/short\/1234truncated/]);
});
