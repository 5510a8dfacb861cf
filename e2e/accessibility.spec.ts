import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { countsIn, cut, EMPTY, MCDC, named, RAW, RAW_8, textProfile, VTABLES } from "./files.ts";
import { test } from "./viewer-page.ts";

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1400, 400]) {
    test.describe(`${colorScheme}, ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 900 } });

      test("the viewer is accessible in each state", async ({ viewer, page }) => {
        await expectAccessible(page);

        await viewer.chooseReader("22");
        const long = named(`${"long".repeat(40)}.profraw`, RAW_8);
        await viewer.drop(long, VTABLES, MCDC, cut(RAW, 512), EMPTY);
        await viewer.diagnostics.getByRole("button", { name: "Explain" }).click();
        await viewer.showFunction("measure");
        await viewer.ready();
        await expectAccessible(page);

        await viewer.files.nth(2).click();
        await viewer.showFunction("decide");
        await viewer.ready();
        await expectAccessible(page);

        await viewer.files.nth(3).click();
        await viewer.ready();
        await expect(viewer.selectedBytes.first()).toBeAttached();
        await expectAccessible(page);

        await viewer.button(/^Warning/).click();
        await viewer.files.click();
        await viewer.ready();
        await expectAccessible(page);
      });

      test("a merge is accessible in each state", async ({ viewer, page }) => {
        const long = named(`${"long".repeat(40)}.profraw`, cut(RAW, 512));
        const copies = Array.from({ length: 25 }, (_, i) => named(`${i}.profraw`, RAW_8));
        await viewer.dropToMerge(long, EMPTY, VTABLES, ...copies);
        await page.getByText("Filter by name").click();
        await viewer.merge();
        await page.getByLabel("Weight of 0.profraw").fill("x");
        await page.getByRole("checkbox", { name: "1.profraw" }).uncheck();
        await expectAccessible(page);

        await page.getByLabel("Weight of 0.profraw").fill(String(2n ** 63n));
        await page.getByLabel("Skip bad inputs").check();
        await viewer.merge();
        await page.getByText("Counters saturated").click();
        await expect(viewer.button("Download")).toBeVisible();
        await expectAccessible(page);
      });

      test("the manual is accessible", async ({ page }) => {
        const written = readdirSync("docs").filter((file) => file.endsWith(".md"));
        const chapters = [...written, "releases.md"];
        for (const chapter of ["index.md", ...chapters]) {
          await page.goto(`manual/${chapter.replace(/md$/, "html")}`);
          await expect(page.getByRole("navigation").getByRole("link")).toHaveCount(chapters.length);
          await expectAccessible(page);
        }
      });
    });
  }
}

test("the keyboard alone goes from a file to a function's counters", async ({ viewer, page }) => {
  const { keyboard } = page;
  const chooser = page.waitForEvent("filechooser");
  await viewer.tabTo(page.getByLabel("Open files"));
  await keyboard.press("Enter");
  const files = [EMPTY, RAW].map(({ name, bytes }) => ({ name, mimeType: "", buffer: bytes }));
  await (await chooser).setFiles(files);
  await viewer.ready();

  await viewer.tabTo(page.getByRole("listbox"));
  await keyboard.press("ArrowDown");
  await expect(viewer.rows).toHaveCount(14);
  await viewer.tabTo(page.getByRole("searchbox"));
  await keyboard.type("::post");
  await expect(viewer.rows).toHaveCount(2);
  await viewer.tabTo(viewer.button("Total"));
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await expect(viewer.rows).toContainText(["Credit::post", "Cash::post"]);

  await viewer.tabTo(viewer.table);
  await keyboard.press("ArrowDown");
  await expect(viewer.region("Counters").getByRole("cell")).toHaveText(["100", "52"]);
  await keyboard.press("ArrowDown");
  await expect(viewer.region("Counters").getByRole("cell")).toHaveText(["900"]);
  await viewer.tabTo(viewer.detail);
  await keyboard.press("Escape");
  await expect(viewer.detail).toHaveCount(0);
  await expect(viewer.table).toBeFocused();
});

test("the keyboard alone merges and downloads", async ({ viewer, page }) => {
  const { keyboard } = page;
  const run = (name: string, count: number) =>
    named(name, textProfile([{ name: "f", counts: [count] }]));
  await viewer.drop(run("a", 1), run("b", 10), run("c", 100));
  await viewer.tabTo(viewer.button("Merge"));
  await keyboard.press("Enter");
  await viewer.tabTo(page.getByRole("checkbox", { name: "b", exact: true }));
  await keyboard.press("Space");
  await viewer.tabTo(page.getByLabel("Weight of c"));
  await keyboard.type("7");
  await viewer.tabTo(page.getByLabel("Format"));
  await keyboard.press("ArrowDown");
  await viewer.tabTo(viewer.button("Merge 2 files"));
  await keyboard.press("Enter");
  await expect(viewer.region("Result")).toBeFocused();
  await keyboard.press("Tab");
  expect(countsIn(await viewer.download(() => keyboard.press("Enter")))).toEqual({ "f 1": [701n] });
});
