import { readdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { cut, EMPTY, MCDC, named, RAW, RAW_8, VTABLES } from "./files.ts";
import { test } from "./viewer-page.ts";

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, "the page does not scroll sideways").toBeLessThanOrEqual(0);
}

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1400, 400]) {
    test.describe(`${colorScheme}, ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 900 } });

      test("the viewer is accessible in each state", async ({ viewer, page }) => {
        await expectAccessible(page);

        await viewer.chooseReader("22");
        const long = named(`${"long".repeat(40)}.profraw`, RAW_8);
        await viewer.drop(long, VTABLES, MCDC, cut(RAW, 512), EMPTY);
        await viewer.button("Explain").click();
        await viewer.showFunction("measure");
        await viewer.ready();
        await expectAccessible(page);

        await viewer.files.nth(2).click();
        await viewer.showFunction("decide");
        await viewer.ready();
        await expectAccessible(page);

        await viewer.button(/^Warning/).click();
        await viewer.files.click();
        await viewer.ready();
        await expectAccessible(page);
      });

      test("the manual is accessible", async ({ page }) => {
        const chapters = readdirSync("docs").filter((file) => file.endsWith(".md"));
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
  async function tabTo(target: Locator) {
    for (let tabs = 0; tabs < 30; tabs++) {
      await keyboard.press("Tab");
      if (await target.evaluate((element) => element.matches(":focus"))) break;
    }
    await expect(target).toBeFocused();
  }

  const chooser = page.waitForEvent("filechooser");
  await tabTo(page.getByLabel("Open files"));
  await keyboard.press("Enter");
  const files = [EMPTY, RAW].map(({ name, bytes }) => ({ name, mimeType: "", buffer: bytes }));
  await (await chooser).setFiles(files);
  await viewer.ready();

  await tabTo(page.getByRole("listbox"));
  await keyboard.press("ArrowDown");
  await expect(viewer.rows).toHaveCount(14);
  await tabTo(page.getByRole("searchbox"));
  await keyboard.type("::post");
  await expect(viewer.rows).toHaveCount(2);
  await tabTo(viewer.button("Total"));
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await expect(viewer.rows).toContainText(["Credit::post", "Cash::post"]);

  await tabTo(viewer.table);
  await keyboard.press("ArrowDown");
  await expect(viewer.region("Counters").getByRole("cell")).toHaveText(["100", "52"]);
  await keyboard.press("ArrowDown");
  await expect(viewer.region("Counters").getByRole("cell")).toHaveText(["900"]);
  await tabTo(viewer.detail);
  await keyboard.press("Escape");
  await expect(viewer.detail).toHaveCount(0);
  await expect(viewer.table).toBeFocused();
});
