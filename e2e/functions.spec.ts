import { expect } from "@playwright/test";
import { MCDC, RAW, RUST, textProfile, VTABLES } from "./files.ts";
import { test } from "./viewer-page.ts";

test("search matches demangled and stored names, in any case", async ({ viewer }) => {
  await viewer.drop(RAW);
  await viewer.search("CASH::POST");
  await expect(viewer.rows).toContainText(["Cash::post(long)"]);
  await viewer.search("_ZL8fee_");
  await expect(viewer.rows).toHaveCount(2);
  await expect(viewer.rows).toContainText(["lib.cpp", "lib.cpp"]);
  await expect(viewer.region("Functions")).toContainText("2 of 14");
  await viewer.search("no such thing");
  await expect(viewer.region("Functions")).toContainText("No function matches.");
  await viewer.search("");
  await expect(viewer.rows).toHaveCount(14);
});

test("a heading sorts one way, the other way, then as in the file", async ({ viewer }) => {
  const counts = { middle: 9, least: 1, most: 10 };
  await viewer.drop(
    textProfile(Object.entries(counts).map(([name, n]) => ({ name, counts: [n] }))),
  );
  const heading = viewer.table.getByRole("columnheader", { name: "Total" });
  await heading.getByRole("button").click();
  await expect(heading).toHaveAttribute("aria-sort", "descending");
  await expect(viewer.rows).toContainText(["most", "middle", "least"]);
  await heading.getByRole("button").click();
  await expect(viewer.rows).toContainText(["least", "middle", "most"]);
  await heading.getByRole("button").click();
  await expect(viewer.rows).toContainText(["middle", "least", "most"]);
  await viewer.button("Function").click();
  await expect(viewer.rows).toContainText(["least", "middle", "most"]);
});

test("Rust names are demangled", async ({ viewer }) => {
  await viewer.drop(RUST);
  await viewer.showFunction("shapes::right::never_called");
  await expect(viewer.detail).toContainText("_RNvNtCs6mEINUzFH5k_6shapes5right12never_called");
});

test("a function shows its hash, counters, call targets and sizes", async ({ viewer }) => {
  await viewer.drop(RAW);
  await viewer.showFunction("classify");
  await expect(viewer.detail).toContainText(702941992757231615n.toString(16));
  await expect(viewer.region("Counters").getByRole("cell")).toHaveText(["1,000", "821", "92"]);

  const sites = viewer.region("Value sites");
  await viewer.showFunction("book");
  await expect(sites).toContainText("Indirect call site 0");
  await expect(sites.getByRole("row")).toHaveText([
    "Cash::post(long)90090%",
    "Credit::post(long)10010%",
  ]);
  await viewer.showFunction("copy_memo");
  await expect(sites.getByRole("row").first()).toHaveText(/^8.*33433\.4%$/);
});

test("a function shows its vtables", async ({ viewer }) => {
  await viewer.drop(VTABLES);
  await viewer.showFunction("measure");
  await expect(viewer.region("Value sites")).toContainText("vtable for Square6767%");
});

test("a function shows its bitmap", async ({ viewer }) => {
  await viewer.drop(MCDC);
  await viewer.showFunction("decide");
  const bytes = viewer.region("Bitmap bytes").getByRole("listitem");
  await expect(bytes).toHaveText(["0xff", "0x79", "0x38"]);
});

test("many counters come in pages, exact to 64 bits", async ({ viewer }) => {
  const counts = Array.from({ length: 1001 }, (_, i) => (i === 1000 ? 2n ** 63n + 1n : i));
  await viewer.drop(textProfile([{ name: "wide", counts }]));
  await viewer.showFunction("wide");
  const counters = viewer.region("Counters");
  await viewer.button("Next page").click();
  await expect(counters.getByRole("cell").first()).toHaveText("50");
  await counters.getByRole("spinbutton", { name: "Page" }).fill("9999");
  await viewer.page.keyboard.press("Enter");
  await expect(counters.getByRole("cell")).toHaveText(["9,223,372,036,854,775,809"]);
});

test("the last of a million rows can be reached", async ({ viewer }) => {
  const functions = Array.from({ length: 1_000_000 }, (_, i) => ({ name: `f${i}_`, counts: [i] }));
  await viewer.drop(textProfile(functions));
  expect(await viewer.rows.count()).toBeLessThan(100);

  await viewer.table.scrollIntoViewIfNeeded();
  await viewer.table.evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await expect(viewer.rows.filter({ hasText: "f999999_" })).toBeInViewport({ ratio: 0.9 });
  await viewer.table.press("Home");
  await expect(viewer.rows.filter({ hasText: "f0_" })).toBeInViewport({ ratio: 0.9 });
  await viewer.table.press("End");
  await expect(viewer.detail.getByRole("heading").first()).toHaveText("f999999_");
  await viewer.search("f543210_");
  await expect(viewer.rows).toHaveCount(1);
  await expect(viewer.rows).toContainText("543,210");
});

test("markup in names stays text", async ({ viewer }) => {
  const name = "<img src=x onerror=alert(1)>";
  await viewer.drop({ ...textProfile([{ name, counts: [1] }]), name });
  await viewer.showFunction(name);
  await expect(viewer.files).toContainText([name]);
  await expect(viewer.element.locator("img")).toHaveCount(0);
});
