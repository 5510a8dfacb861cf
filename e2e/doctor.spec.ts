import { expect } from "@playwright/test";
import { countsIn, cut, INDEXED, named, RAW, RAW_8, TEXT, textProfile, withByte } from "./files.ts";
import { test } from "./viewer-page.ts";

const CUT_IN_COUNTERS = cut(RAW, 1200);

test("a truncated drop leads to its bytes, and to a salvaged download", async ({
  viewer,
  page,
}) => {
  await viewer.drop(CUT_IN_COUNTERS, RAW);
  await expect(viewer.diagnostics).toContainText(["cut short in the counters section"]);
  await viewer.button("Earlier bytes").click();
  await viewer.button("Earlier bytes").click();
  await expect(viewer.selectedBytes).toHaveCount(0);

  await viewer.diagnostics.getByText("cut short").click();
  await expect(viewer.selectedBytes.first()).toHaveAttribute("id", "byte-1200");
  await expect(viewer.selectedBytes.first()).toHaveAccessibleName("missing");
  await expect(viewer.selectedBytes.first()).toBeInViewport();
  const sections = page.getByRole("list", { name: "Sections" });
  await expect(sections.getByRole("button", { pressed: true })).toHaveText(/counters.*missing/);

  await viewer.button("Salvage").click();
  await viewer.ready();
  await expect(viewer.account).toContainText(["Salvaged"]);
  const said = await viewer.diagnostics.getByText("was salvaged").innerText();
  const [recovered, lost] =
    said
      .match(/\d+/g)
      ?.map(Number)
      .filter((_, i, all) => i === 0 || i === all.length - 1) ?? [];
  expect(recovered).toBeGreaterThan(0);
  expect(Number(recovered) + Number(lost)).toBe(14);

  await page.getByLabel("Format").selectOption("text");
  await viewer.merge();
  const salvaged = countsIn(await viewer.download());
  expect(Object.keys(salvaged)).toHaveLength(Number(recovered));
  expect(countsIn(TEXT), "the sibling lent names, and no counts").toMatchObject(salvaged);
});

test("without a sibling, a salvage says that it needs one", async ({ viewer }) => {
  await viewer.drop(CUT_IN_COUNTERS);
  await viewer.button("Salvage").click();
  await viewer.ready();
  await expect(viewer.verdict).toContainText("Nothing was written");
  await expect(viewer.region("Diagnostics")).toContainText("whole counters but no name");
});

test("diagnostic, field and bytes share one selection", async ({ viewer, page }) => {
  await viewer.chooseReader("22");
  await viewer.drop(RAW_8);
  const field = page.getByRole("list", { name: "Fields" }).getByRole("button", { pressed: true });
  await viewer.button(/^header section, offset 8/).click();
  await expect(viewer.selectedBytes).toHaveCount(8);
  await expect(viewer.selectedBytes.first()).toHaveText("08");
  await expect(field).toContainText(["Version"]);
  await expect(viewer.diagnostics).toHaveAttribute("aria-current", "true");

  await page.locator("#byte-27").click();
  await expect(field).toContainText(["NumData"]);
  await expect(viewer.selectedBytes.first()).toHaveAttribute("id", "byte-24");
  await expect(viewer.diagnostics).toHaveAttribute("aria-current", "false");

  await page.keyboard.press("ArrowUp");
  await expect(viewer.diagnostics).toHaveAttribute("aria-current", "true");
  await viewer.button(/^0 Magic/).click();
  await expect(viewer.selectedBytes.first()).toHaveText("81");
});

test("the sections account for every byte, and any offset can be reached", async ({
  viewer,
  page,
}) => {
  await viewer.drop(INDEXED);
  await viewer.tab("Bytes").click();
  const sizes = page.getByRole("list", { name: "Sections" }).locator("button > span");
  await expect(sizes.first()).toBeVisible();
  const total = (await sizes.allInnerTexts()).reduce(
    (sum, n) => sum + Number(n.replace(",", "")),
    0,
  );
  expect(total).toBe(INDEXED.bytes.length);

  await page.getByLabel("Go to offset").fill("0x400");
  await page.keyboard.press("Enter");
  await expect(viewer.selectedBytes).toHaveText([INDEXED.bytes.toString("hex", 0x400, 0x401)]);
});

test("a file of 200 MB shows its last bytes", async ({ viewer, page }) => {
  const tail = Buffer.from("a line of the log\n");
  const bytes = Buffer.concat([RAW.bytes, Buffer.alloc(200e6, "log ")]);
  tail.copy(bytes, bytes.length - tail.length);
  await viewer.drop({ name: "large.profraw", bytes });
  await expect(viewer.diagnostics).toContainText(["stray-bytes"]);
  await page.getByRole("grid", { name: "Hex dump" }).press("End");
  await expect(viewer.selectedBytes).toHaveText(["0a"]);
});

test("a text file's fault is shown in its line", async ({ viewer, page }) => {
  await viewer.drop(withByte(textProfile([{ name: "f", counts: [12] }]), 7, 0x78));
  await expect(
    page.getByRole("list", { name: "Fields" }).getByRole("button", { pressed: true }),
  ).toContainText(["line 4"]);
});

test("the odd one out among many files is named", async ({ viewer }) => {
  const runs = Array.from({ length: 30 }, (_, i) => named(`run-${i}.profraw`, RAW_8));
  await viewer.drop(...runs);
  await expect(viewer.region("Across files")).toHaveCount(0);
  await viewer.drop(named("stale.profraw", RAW));
  await expect(viewer.region("Across files")).toContainText("stale.profraw");
});

test("findings across files are one line until they are asked for", async ({ viewer }) => {
  const text = (name: string, content: string) => ({ name, bytes: Buffer.from(content) });
  await viewer.browse(
    text("a", "f\n1\n1\n5\n"),
    text("b", "f\n2\n1\n5\n"),
    text("c.proftext", "f\n1\n1\nx\n"),
  );
  const across = viewer.region("Across files");
  const message = across.getByText("has different hashes");
  await viewer.files.first().click();

  await expect(message).toBeHidden();
  await across.getByText("a merge of them all would warn of hash-mismatch").click();
  await expect(message).toBeVisible();
});
