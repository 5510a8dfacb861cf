import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { EMPTY, named, TEMPORAL, textProfile, VTABLES } from "./files.ts";
import { test } from "./viewer-page.ts";

const functions = (hot: number[]) => [
  { name: "_ZN3app6engine3runEv", counts: hot },
  { name: "_ZN3app6engine4stepEv", counts: [200] },
  { name: "_ZN3app2ui4drawEv", counts: [90] },
  { name: "_ZN3app2ui4helpEv", counts: [0] },
  { name: "=cmd()", counts: [0] },
  ...Array.from({ length: 100 }, (_, i) => ({ name: `src/util.c;f${i}`, counts: [1] })),
];
const BASE = named("base.proftext", textProfile(functions([600, 10])));
const NEXT = named(
  "next.proftext",
  textProfile(functions([60, 550]).map((f, i) => (i === 2 ? { ...f, counts: [90, 0] } : f))),
);

for (const [colorScheme, width] of [
  ["light", 1400],
  ["dark", 1400],
  ["dark", 400],
] as const) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 900 } });

    test("from the treemap to a function to its comparison", async ({ viewer, page }) => {
      await viewer.browse(BASE, NEXT);
      await viewer.tab("Explore").click();
      const map = viewer.region("Treemap");
      await map.getByRole("button", { name: "app 90%" }).click({ position: { x: 10, y: 8 } });
      await expect(viewer.region("Groups").getByRole("row", { name: /^ui/ })).toHaveText(
        /90\s*10%\s*2\s*1\s*50%/,
      );
      await expect(viewer.region("Working set")).toContainText("50% of the counts: 1 counter");
      await viewer.ready();
      await expectAccessible(page);

      await map.getByRole("button", { name: /^app::engine::run/ }).click();
      await expect(viewer.detail.getByRole("heading").first()).toHaveText("app::engine::run()");
      await viewer.button("Compare this function").click();
      await expect(viewer.region("Counters").locator("tbody tr")).toHaveText([
        /0\s*600\s*60%\s*60\s*6%/,
        /1\s*10\s*1%\s*550\s*55%/,
      ]);
      await expect(viewer.region("Scores")).toContainText("Overlap37.000%");
      await expect(viewer.region("Scores")).toContainText("stale9%");
      await viewer.ready();
      await expectAccessible(page);
    });
  });
}

test("a long tail is folded, and opens", async ({ viewer }) => {
  await viewer.browse(BASE);
  await viewer.tab("Explore").click();
  await viewer.region("Groups").getByRole("button", { name: "src/util.c" }).click();
  await viewer.button(/^52 more/).click();
  await expect(viewer.region("Treemap")).toContainText("after the largest 48");
  await expect(viewer.button(/^f48 in/)).toBeVisible();
});

test("the filtered table is exported, and a formula stays text", async ({ viewer }) => {
  await viewer.browse(BASE);
  await viewer.tab("Explore").click();
  await viewer.button("List the 2 never run functions").click();
  await expect(viewer.rows).toHaveCount(2);
  const csv = await viewer.download(() => viewer.button("Export Functions as CSV").click());
  expect(
    csv.bytes
      .toString()
      .trim()
      .split("\n")
      .map((line) => line.split(",")[0]),
  ).toEqual([`"Function"`, `"app::ui::help()"`, `"'=cmd()"`]);
  const json = await viewer.download(() => viewer.button("Export Functions as JSON").click());
  expect(JSON.parse(json.bytes.toString())).toMatchObject([{ total: "0" }, { name: "=cmd()" }]);
});

test("values are ranked, and a trace is in order", async ({ viewer, page }) => {
  await viewer.browse(VTABLES, TEMPORAL);
  await viewer.tab("Values").click();
  for (const title of ["Indirect call targets", "Vtable sites", "Memory operation sizes"]) {
    await expect(viewer.region(title).locator("tbody tr").first()).toContainText("%");
  }
  await expectAccessible(page);
  await viewer.files.nth(1).click();
  await viewer.tab("Traces").click();
  await expect(page.getByRole("tabpanel").locator("tbody tr").first()).toHaveText(/^1\s*main$/);
});

test("context-sensitive records are explored apart", async ({ viewer }) => {
  const text = `:csir\nplain\n1\n1\n5\ninlined\n${2n ** 60n}\n1\n7\n`;
  await viewer.browse({ name: "cs.proftext", bytes: Buffer.from(text) });
  await viewer.tab("Explore").click();
  await expect(viewer.button("plain 100%")).toBeVisible();
  await viewer.button("Context-sensitive").click();
  await expect(viewer.button("inlined 100%")).toBeVisible();
});

test("a comparison filters by status, and names an empty input", async ({ viewer, page }) => {
  await viewer.browse(BASE, NEXT, EMPTY);
  await viewer.button("Compare").click();
  await viewer.button("1 stale").click();
  await expect(viewer.region("Differences").locator("tbody tr")).toHaveText([/app::ui::draw/]);
  await page.getByLabel("New", { exact: true }).selectOption({ label: EMPTY.name });
  await expect(viewer.diagnostics).toContainText([/error.*empty-raw-profile.*empty\.profraw/]);
});
