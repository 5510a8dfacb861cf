import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { cut, load, RAW, TEMPORAL } from "./files.ts";
import { test } from "./viewer-page.ts";

const WALK = load("fixtures/samples/walk.afdo");
const A = load("fixtures/samples/a.afdo");
const B = load("fixtures/samples/b.txt");

for (const [colorScheme, width] of [
  ["light", 1500],
  ["dark", 400],
] as const) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 900 } });

    test("from a dropped .afdo to an inlined callee", async ({ viewer, page }) => {
      await viewer.drop(WALK);
      await expect(viewer.region("Summary")).toContainText(/Functions\s*5/);
      await viewer.search("twice");
      await viewer
        .region("Functions")
        .getByRole("button", { name: /^twice/ })
        .click();
      const callees = page.getByRole("navigation", { name: "Inlined callees" });
      await callees.getByRole("button", { name: /^Callees of weigh/ }).click();
      await callees.getByRole("button", { name: /^0\.1 clamp/ }).click();
      await expect(viewer.detail).toContainText(/Inlined at\s*0\.1\s*Total\s*5,960/);
      await expect(viewer.region("Lines").getByRole("row").last()).toHaveText(/0\s*298\s*100%/);
      await viewer.ready();
      await expectAccessible(page);
    });

    test("a heap profile gets its names when the program follows it", async ({ viewer, page }) => {
      await viewer.drop(load("fixtures/heap/a.memprofraw"));
      await expect(page.getByText("A heap profile holds no names")).toBeVisible();
      await viewer.drop(load("fixtures/heap/pool.elf"));
      await viewer.button("By count").click();
      const first = viewer.region("Allocation sites").locator("tbody tr").first();
      await expect(first).toHaveText(/^pool::buffer.*scratch.*720\s*1%\s*12/);
      await first.getByRole("button").click();
      await expect(viewer.region("Call stack")).toContainText("main");
      await expect(page.getByText("A heap profile holds no names")).toBeHidden();
      await viewer.ready();
      await expectAccessible(page);
    });
  });
}

test("the treemap leads to a function's call targets, and the bytes are mapped", async ({
  viewer,
}) => {
  await viewer.drop(WALK);
  await viewer.tab("Explore").click();
  await viewer
    .region("Treemap")
    .getByRole("button", { name: /^sweep/ })
    .click();
  await expect(viewer.region("Call targets").getByRole("row").nth(1)).toHaveText(
    /5\.1\s*twice.*263/,
  );
  await viewer.tab("Bytes").click();
  await expect(viewer.region("Bytes")).toContainText("symbols");
});

test("a merge of sample profiles gives LLVM's bytes", async ({ viewer, page }) => {
  await viewer.dropToMerge(B, A);
  await expect(page.getByText("Omit unexecuted functions")).toBeHidden();
  await viewer.merge();
  expect(await viewer.download()).toEqual({
    ...load("fixtures/samples/ab.afdo"),
    name: "merged.afdo",
  });
  await viewer.drop(RAW);
  await viewer.merge();
  await expect(viewer.region("Result")).toContainText(/samples in "b.txt".*"ledger.profraw"/);
});

test("a comparison shows the lines of inlined callees", async ({ viewer }) => {
  await viewer.drop(A, B);
  await viewer.button("Compare").click();
  await viewer.region("Differences").getByRole("button", { name: "main" }).click();
  await expect(viewer.region("Lines")).toContainText("14.1 fold.part.0 → 9.2");
});

test("a cut sample profile is diagnosed", async ({ viewer }) => {
  await viewer.drop(cut(WALK, 600));
  await expect(viewer.diagnostics).toContainText("the file is cut short");
});

test("an indexed heap profile takes names from a program in the same drop", async ({ viewer }) => {
  await viewer.drop(load("fixtures/heap/a.memprofdata"), load("fixtures/heap/pool.elf"));
  await expect(viewer.region("Allocation sites")).toContainText("pool::grab(unsigned long)");
});

test("the traces give an order file", async ({ viewer }) => {
  await viewer.drop(TEMPORAL);
  await viewer.tab("Traces").click();
  const { name, bytes } = await viewer.download(() => viewer.button("Order file").click());
  expect(name).toBe("temporal.order");
  expect(bytes.toString()).toMatch(/^# Ordered \d+ functions\n[\s\S]*\nmain\n/);
});
