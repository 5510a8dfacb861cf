import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { cut, EMPTY, INDEXED, named, RAW, save, TEXT } from "./files.ts";
import { test } from "./viewer-page.ts";

test("browsing adds files, and Clear removes them", async ({ viewer }) => {
  await expect(viewer.element).toHaveAttribute("data-state", "empty");
  await viewer.browse(RAW, INDEXED);
  await viewer.ready();
  await viewer.browse(TEXT);
  await expect(viewer.files).toContainText([RAW.name, INDEXED.name, TEXT.name]);
  await expect(viewer.files.last()).toHaveAttribute("aria-selected", "true");
  await viewer.button("Clear").click();
  await expect(viewer.element).toHaveAttribute("data-state", "empty");
  await expect(viewer.files).toHaveCount(0);
});

test("the healthy and the truncated sample", async ({ viewer }) => {
  await viewer.button(/^Healthy/).click();
  await expect(viewer.region("Summary")).toContainText("Total count2,543");
  await viewer.button("Truncated").click();
  await expect(viewer.diagnostics).toContainText(["salvage can recover 30 functions"]);
});

test("a drop beside the viewer opens the file too", async ({ viewer }) => {
  await viewer.dropPaths(save(viewer.folder, [RAW]), { x: 5, y: 5 });
  await expect(viewer.files).toContainText(["Healthy"]);
});

test("a drop event made by a script is taken once", async ({ viewer, page }) => {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "made.profraw"));
      return transfer;
    },
    [...RAW.bytes],
  );
  await viewer.element.dispatchEvent("drop", { dataTransfer });
  await viewer.ready();
  await expect(viewer.files).toHaveText([/made\.profraw.*Healthy/]);
});

const TREE = [
  named("runs/run-10.profraw", RAW),
  named("runs/run-9.profraw", EMPTY),
  named("runs/nested/deeper/cut.profraw", cut(RAW, 512)),
];
const TREE_LISTED = [
  /runs\/nested\/deeper\/cut\.profraw.*Error/,
  /runs\/run-9\.profraw.*Warning/,
  /runs\/run-10\.profraw.*Healthy/,
];

test("a dropped folder is walked to any depth", async ({ viewer }) => {
  save(viewer.folder, TREE);
  await viewer.dropPaths([join(viewer.folder, "runs")]);
  await expect(viewer.files).toHaveText(TREE_LISTED);
});

test("a folder can be picked", async ({ viewer, page }) => {
  save(viewer.folder, TREE);
  const chooser = page.waitForEvent("filechooser");
  await viewer.button("Open folder").click();
  await (await chooser).setFiles(join(viewer.folder, "runs"));
  await expect(viewer.files).toHaveText(TREE_LISTED);
});

test("an empty folder says so", async ({ viewer, page }) => {
  mkdirSync(join(viewer.folder, "none"), { recursive: true });
  await viewer.dropPaths([join(viewer.folder, "none")]);
  await expect(page.getByRole("alert")).toHaveText("There were no files in that.");
});

test("the one bad file among two thousand can be found", async ({ viewer, page }) => {
  const runs = Array.from({ length: 2000 }, (_, i) =>
    named(`runs/${i}.profraw`, i === 1234 ? cut(RAW, 512) : RAW),
  );
  save(viewer.folder, runs);
  await viewer.dropPaths([join(viewer.folder, "runs")]);
  await expect(page.getByRole("status")).toHaveText(
    "2,000 files checked: 1,999 healthy, 0 with warnings, 1 with errors",
  );
  expect(await viewer.files.count()).toBeLessThan(50);

  await viewer.button(/^Error: ?1$/).click();
  await expect(viewer.files).toHaveText([/runs\/1234\.profraw/]);
  await viewer.files.click();
  await expect(viewer.diagnostics).toContainText(["cut short in the data section"]);
  await viewer.button(/^Error: ?1$/).click();
  await page.getByRole("searchbox", { name: "Filter files" }).fill("/1999.");
  await expect(viewer.files).toHaveText([/runs\/1999\.profraw/]);
});

test("a drop of too many files is refused as a whole", async ({ viewer }) => {
  await viewer.element.evaluate((element: HTMLElementTagNameMap["proflens-viewer"]) =>
    element.open(Array(100_001).fill(new File([], "a"))),
  );
  await expect(viewer.diagnostics).toContainText([
    /limit-exceeded.*more than the limit of 100,?000/,
  ]);
});
