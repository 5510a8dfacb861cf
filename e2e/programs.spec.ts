import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { tarGz } from "./archives.ts";
import { cut, PROGRAM, PROGRAM_BUILD_ID, PROGRAM_RUNS } from "./files.ts";
import { test } from "./viewer-page.ts";

test("an archive of a build opens as its runs and its program, and merges", async ({
  viewer,
  page,
}) => {
  const [a, b] = PROGRAM_RUNS;
  const bytes = await tarGz({
    "build/flow": PROGRAM.bytes,
    "build/a.profraw": a.bytes,
    "build/b.profraw": b.bytes,
    "build/test.log": Buffer.from("ok 1\nPASS\n"),
    "build/make.log": Buffer.from("cc -o flow main.c\n"),
  });
  await viewer.drop({ name: "build.tar.gz", bytes });
  await viewer.button("Inspect").click();
  await expect(viewer.files).toHaveText([/a\.profraw.*Healthy/, /b\.profraw.*Healthy/]);
  await expect(viewer.region("Summary")).toContainText(PROGRAM_BUILD_ID);
  await expect(page.getByText("2 other files set aside")).toBeVisible();

  await viewer
    .region("Programs")
    .getByRole("button", { name: /flow.*ELF, x86-64/ })
    .click();
  await expect(viewer.region("Program")).toContainText(PROGRAM_BUILD_ID);
  const sections = viewer.region("Sections").getByRole("row");
  await expect(sections.filter({ hasText: "__llvm_prf_cnts" })).toContainText(/counters.*448/);
  await expect(sections.filter({ hasText: ".text" })).toBeVisible();
  await expectAccessible(page);

  await viewer.files.first().click();
  await expect(viewer.table).toBeVisible();
  await viewer.button("Merge").click();
  await viewer.merge();
  await expect(viewer.account).toHaveText([/Merged/, /Merged/]);
  await expect(viewer.button("Download")).toBeVisible();
});

test("a program alone asks for its runs, and is no input once they come", async ({ viewer }) => {
  await viewer.drop(PROGRAM);
  await expect(viewer.region("Program")).toContainText("open the .profraw file that it writes");
  await viewer.dropToMerge(...PROGRAM_RUNS);
  await viewer.merge();
  await expect(viewer.account).toHaveCount(2);
  await viewer.button("Clear").click();
  await expect(viewer.element).toHaveAttribute("data-state", "empty");
});

test("a program that is cut short says so", async ({ viewer }) => {
  await viewer.drop(cut(PROGRAM, 5000));
  await expect(viewer.diagnostics).toContainText(["the program is probably cut short"]);
});
