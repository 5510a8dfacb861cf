import { linkSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { zstdOfZeros } from "./archives.ts";
import { evenFunctions, writeRaw } from "./cli/raw-profile.ts";
import { countsIn, RAW } from "./files.ts";
import { test } from "./viewer-page.ts";

const MEBIBYTE = 2 ** 20;

test.beforeEach(({ viewer }) => mkdirSync(viewer.folder, { recursive: true }));

/** One function, whose counter is the last of a section of this size. */
function writeWide(path: string, bytes: number) {
  const last = bytes / 8 - 1;
  const functions = [{ name: "last", first: last, counters: 1 }];
  writeRaw(path, { functions, counters: last + 1, counts: { [last]: 7 } });
}

test("more than 4 GiB of input merges", async ({ viewer, page }) => {
  const paths = Array.from({ length: 70 }, (_, index) => join(viewer.folder, `${index}.profraw`));
  const [first = "", ...others] = paths;
  writeWide(first, 64 * MEBIBYTE);
  for (const path of others) linkSync(first, path);
  await viewer.dropPaths(paths);
  await viewer.button("Merge").click();
  await page.getByLabel("Format").selectOption("text");
  await viewer.button("Merge 70 files").click();
  await expect(viewer.verdict).toContainText("70 inputs: 70 merged", { timeout: 0 });
  expect(countsIn(await viewer.download())).toEqual({ "last 1": [490n] });
});

test("a file just under 2 GiB opens, and one over it is refused", async ({ viewer }) => {
  const [under, over] = ["under", "over"].map((name) => join(viewer.folder, name)) as [
    string,
    string,
  ];
  writeWide(under, 2047 * MEBIBYTE);
  writeWide(over, 2048 * MEBIBYTE);
  await viewer.dropPaths([under, over]);
  await expect(viewer.files).toContainText(["Healthy", "limit-exceeded"], { timeout: 0 });
  await expect(viewer.rows).toHaveText([/last/]);
  await viewer.drop(RAW);
  await expect(viewer.rows).toHaveCount(14);
});

test("an archive that inflates without end is refused", async ({ viewer }) => {
  await viewer.browse({ name: "endless.zst", bytes: zstdOfZeros(100 * 1024 * MEBIBYTE) });
  await expect(viewer.diagnostics).toContainText([/limit-exceeded/], { timeout: 0 });
  await viewer.drop(RAW);
  await expect(viewer.rows).toHaveCount(14);
});

test("100,000 files are taken", async ({ viewer }) => {
  await viewer.element.evaluate((element: HTMLElementTagNameMap["proflens-viewer"]) => {
    element.open(Array(100_000).fill(new File(["f\n1\n1\n1\n"], "a.proftext")));
  });
  await expect(viewer.button(/^Healthy: ?100,000$/)).toBeVisible({ timeout: 0 });
});

/** What the page holds. */
async function memoryOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes } = await session.send("Memory.getDOMCounters");
  return { scripts: usedSize, nodes };
}

test("opening and closing a large profile 50 times does not grow the memory", async ({
  viewer,
  page,
}) => {
  const path = join(viewer.folder, "large.profraw");
  writeRaw(path, evenFunctions(200_000, 8));
  const openAndClose = async (times: number) => {
    for (let time = 0; time < times; time++) {
      await viewer.dropPaths([path]);
      await viewer.tab("Functions").click();
      await viewer.showFunction("function_1999");
      await viewer.tab("Explore").click();
      await expect(page.locator(".treemap")).toBeVisible();
      await viewer.ready();
      await viewer.button("Clear").click();
      await expect(viewer.element).toHaveAttribute("data-state", "empty");
    }
    return memoryOf(page);
  };
  const before = await openAndClose(5);
  const after = await openAndClose(50);
  await expect.poll(() => page.workers()).toHaveLength(0);
  expect(after.nodes).toBeLessThan(1.1 * before.nodes);
  // Compiled code accounts for some.
  expect(after.scripts - before.scripts).toBeLessThan(2 * MEBIBYTE);
});
