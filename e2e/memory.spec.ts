import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { findChromium } from "../scripts/setup/browser.ts";
import { evenFunctions, type RawShape, writeRaw } from "./cli/raw-profile.ts";
import { RAW, textProfile } from "./files.ts";
import { test, type ViewerPage } from "./viewer-page.ts";

// 128 MiB for wasm, so that it runs out soon.
test.use({
  launchOptions: { executablePath: findChromium(), args: ["--js-flags=--wasm-max-mem-pages=2048"] },
});

async function dropRaw(viewer: ViewerPage, shape: RawShape) {
  mkdirSync(viewer.folder, { recursive: true });
  const path = join(viewer.folder, "large.profraw");
  writeRaw(path, shape);
  await viewer.dropPaths([path]);
  await viewer.ready();
}

const TOO_LARGE_TO_HOLD = evenFunctions(20, 1e6);
const TOO_LARGE_TO_DECODE = { ...evenFunctions(20, 1e6), singleBytes: true };

for (const [what, shape] of Object.entries({
  hold: TOO_LARGE_TO_HOLD,
  decode: TOO_LARGE_TO_DECODE,
})) {
  test(`a file too large to ${what} points to the command line, and the next opens`, async ({
    viewer,
  }) => {
    await dropRaw(viewer, shape);
    await expect(viewer.diagnostics).toContainText([/memory ran out.*native command line/s]);
    await viewer.drop(RAW);
    await expect(viewer.rows).toHaveCount(14);
  });
}

test("a merge that runs out of memory says so, and the next one works", async ({
  viewer,
  page,
}) => {
  await dropRaw(viewer, TOO_LARGE_TO_DECODE);
  await viewer.button("Merge").click();
  await viewer.merge();
  await expect(page.getByRole("alert")).toContainText(
    "The merge stopped: memory ran out: use the native command line",
  );
  await viewer.button("Clear").click();
  await viewer.dropToMerge(RAW);
  await viewer.merge();
  await expect(viewer.button("Download")).toBeVisible();
});

test("a comparison that runs out of memory points to the command line", async ({
  viewer,
  page,
}) => {
  await viewer.drop(RAW);
  await dropRaw(viewer, TOO_LARGE_TO_HOLD);
  await viewer.button("Compare").click();
  await expect(page.getByRole("alert")).toContainText(/memory ran out.*native command line/);
});

test("a name of 10 MB, and one nested 100,000 deep, are shown", async ({ viewer }) => {
  const names = ["n".repeat(10e6), `_Z1f${"P".repeat(100_000)}i`];
  await viewer.drop(textProfile(names.map((name) => ({ name, counts: [1] }))));
  await expect(viewer.rows).toHaveCount(2);
  await viewer.showFunction("nnnn");
  await viewer.showFunction("_Z1fPPPP");
  await viewer.tab("Explore").click();
  await viewer.ready();
  await expect(viewer.page.getByRole("alert")).toHaveCount(0);
});
