import { expect } from "@playwright/test";
import { cut, INDEXED, RAW, RAW_8 } from "./files.ts";
import { test } from "./viewer-page.ts";

test("a file shows the releases that write and read it", async ({ viewer }) => {
  await viewer.drop(RAW);
  const cells = (name: RegExp) =>
    viewer.region("Releases").getByRole("row", { name }).getByRole("cell");
  await expect(cells(/^LLVM/)).toHaveText(["19 to 22", "19 to 22"]);
  await expect(cells(/^Rust/)).toHaveText(["1.82 to 1.98", "1.82 to 1.98"]);
});

test("changing the reader checks every file again", async ({ viewer }) => {
  await viewer.drop(RAW_8, RAW, INDEXED);
  await expect(viewer.files).toContainText(["Healthy", "Healthy", "Healthy"]);

  await viewer.chooseReader("22");
  await expect(viewer.files).toContainText(["raw-version-mismatch", "Healthy", "Healthy"]);
  await expect(viewer.diagnostics).toContainText([
    "found 8, expected 10: the file is older than LLVM 22",
  ]);
  await expect(viewer.rows.first(), "it is decoded all the same").toBeVisible();

  await viewer.chooseReader("14");
  await expect(viewer.files).toContainText([
    "Healthy",
    "raw-version-mismatch",
    "indexed-version-too-new",
  ]);
  await viewer.files.nth(1).click();
  await expect(viewer.diagnostics).toContainText([
    "found 10, expected 8: the tool, LLVM 14, is older than the file",
  ]);

  await viewer.chooseReader("");
  await expect(viewer.files).toContainText(["Healthy", "Healthy", "Healthy"]);
});

test("a mismatch comes first, beside the damage", async ({ viewer }) => {
  await viewer.chooseReader("22");
  await viewer.drop(cut(RAW_8, 16));
  await expect(viewer.diagnostics).toContainText(["found 8, expected 10", "cut short"]);
});

test("the mismatched sample sets the reader and links to the manual", async ({ viewer, page }) => {
  await viewer.button(/^Mismatched/).click();
  await expect(page.getByLabel("Reader")).toHaveValue("22");
  await expect(viewer.diagnostics).toContainText(["found 8, expected 10"]);

  const opened = page.context().waitForEvent("page");
  await viewer.diagnostics.getByRole("link", { name: "Manual: compatibility" }).click();
  const manual = await opened;
  await expect(manual).toHaveURL(/\/manual\/compatibility\.html$/);
  await expect(manual.getByRole("heading", { level: 1 })).toContainText(/compatib/i);
});

test("a search and a sort outlast a change of reader or of view", async ({ viewer, page }) => {
  await viewer.drop(RAW);
  await viewer.search("::post");
  await viewer.button("Total").click();
  await viewer.button("Total").click();
  await viewer.chooseReader("14");
  await expect(viewer.diagnostics).toContainText(["found 10, expected 8"]);
  await viewer.button("Merge").click();
  await viewer.button("Inspect").click();
  await expect(page.getByRole("searchbox", { name: "Search functions" })).toHaveValue("::post");
  await expect(viewer.rows).toHaveText([/^Credit::post/, /^Cash::post/]);
});
