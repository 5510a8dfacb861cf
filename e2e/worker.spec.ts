import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { INDEXED, named, RAW, TEXT } from "./files.ts";
import { test } from "./viewer-page.ts";

const WORKER = "**/worker-*.js";

/** Runs in a worker, which will then fail on a file of this name. */
function sabotage([name, how]: readonly [string, "hang" | "trap"]) {
  const size = Object.getOwnPropertyDescriptor(Blob.prototype, "size")?.get;
  Object.defineProperty(File.prototype, "size", {
    get() {
      if (this.name !== name) return size?.call(this);
      if (how === "trap") throw new WebAssembly.RuntimeError("unreachable");
      for (;;);
    },
  });
}

/** Workers that start from now on fail on this file, until the routes are removed. */
async function sabotageWorkers(page: Page, name: string, how: "hang" | "trap") {
  await page.context().route(WORKER, async (route) => {
    const response = await route.fetch();
    const body = `(${sabotage})(${JSON.stringify([name, how])});${await response.text()}`;
    await route.fulfill({ response, body });
  });
}

test("long work shows progress, and can be cancelled and resumed", async ({ viewer, page }) => {
  await sabotageWorkers(page, "slow.profraw", "hang");
  await viewer.browse(RAW, named("slow.profraw", RAW), TEXT);
  await expect(page.getByRole("progressbar", { name: "Checked 1 of 3 files" })).toBeVisible();
  await expect(viewer.element).toHaveAttribute("data-state", "busy");

  await viewer.button("Cancel").click();
  await page.context().unrouteAll();
  await viewer.ready();
  await expect(viewer.files).toContainText(["Healthy", "Not checked", "Not checked"]);

  await viewer.button("Check the remaining 2 files").click();
  await expect(viewer.files).toContainText(["Healthy", "Healthy", "Healthy"]);
  await viewer.showFunction("checksum");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("after a trap the other files are read, and the open one still answers", async ({
  viewer,
  page,
}) => {
  await sabotageWorkers(page, "trap.profraw", "trap");
  await viewer.drop(RAW, named("trap.profraw", RAW), INDEXED);
  await expect(viewer.files).toContainText(["Healthy", "Error: internal-error", "Healthy"]);
  await viewer.showFunction("checksum");
  await viewer.files.nth(1).click();
  await expect(viewer.diagnostics).toContainText([
    "stopped unexpectedly on this file: unreachable",
  ]);
});

test("a merge shows progress, and can be cancelled and run again", async ({ viewer, page }) => {
  // A worker looks at the next few files while it merges one.
  const quick = Array.from({ length: 20 }, (_, index) => named(`${index}.profraw`, RAW));
  await viewer.dropToMerge(...quick, named("slow.profraw", RAW));
  await sabotageWorkers(page, "slow.profraw", "hang");
  await viewer.button("Merge 21 files").click();
  await expect(
    page.getByRole("progressbar", { name: /Merged [1-9]\d* of 21 files/ }),
  ).toBeVisible();
  await viewer.button("Cancel").click();
  await page.context().unrouteAll();
  await expect(page.getByRole("alert")).toHaveText("The merge was cancelled.");
  await viewer.merge();
  await expect(viewer.verdict).toContainText("21 inputs: 21 merged");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a trap ends a merge with no output", async ({ viewer, page }) => {
  await sabotageWorkers(page, "trap.profraw", "trap");
  await viewer.dropToMerge(RAW, named("trap.profraw", RAW));
  await viewer.merge();
  await expect(page.getByRole("alert")).toContainText("The merge stopped: unreachable");
  await expect(viewer.button("Download")).toHaveCount(0);
});

test("a file that is gone when it is reopened says so", async ({ viewer, page }) => {
  await viewer.drop(RAW, INDEXED, TEXT);
  rmSync(join(viewer.folder, INDEXED.name));
  await viewer.files.nth(1).click();
  await expect(page.getByRole("alert")).toContainText(
    "the file cannot be read: it was probably changed, moved or removed",
  );
  await viewer.files.nth(2).click();
  await expect(viewer.rows).toHaveCount(14);
});

for (const [what, address] of Object.entries({ worker: WORKER, core: "**/core-*.wasm" })) {
  test(`a ${what} that does not load is reported, and tried again`, async ({ viewer, page }) => {
    await page.context().route(address, (route) => route.abort());
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("Something did not load");
    await page.context().unrouteAll();
    await viewer.browse(RAW);
    await expect(viewer.rows).toHaveCount(14);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await viewer.chooseReader("22");
  });
}

test("a removed viewer frees its worker, and works again when put back", async ({
  viewer,
  page,
}) => {
  await viewer.drop(RAW);
  const element = await viewer.element.elementHandle();
  await element?.evaluate((node) => node.remove());
  await expect.poll(() => page.workers().length).toBe(0);
  await element?.evaluate((node) => document.body.append(node));
  await expect(viewer.rows).toHaveCount(14);
});

test("two viewers on a page share nothing", async ({ viewer, page }) => {
  await viewer.drop(RAW);
  await page.evaluate(() => document.body.append(document.createElement("proflens-viewer")));
  const second = viewer.element.last();
  await expect(second).toHaveAttribute("data-state", "empty");
  await second.getByLabel("Reader").selectOption("14");
  await expect(viewer.element.first().getByLabel("Reader")).toHaveValue("");
  await expect(viewer.files).toContainText(["Healthy"]);
});
