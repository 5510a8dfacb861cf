import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { cut, EMPTY, INDEXED, MCDC, named, RAW, TEXT, VTABLES, withByte } from "./files.ts";
import { test } from "./viewer-page.ts";

const HEALTHY = [
  [RAW, "raw version 10"],
  [INDEXED, "indexed version 13"],
  [TEXT, "text"],
  [named("meaningless.txt", RAW), "raw version 10"],
  [{ name: "ledger.gz", bytes: gzipSync(RAW.bytes) }, "raw version 10"],
] as const;

for (const [file, format] of HEALTHY) {
  test(`${file.name} is decoded as ${format}`, async ({ viewer }) => {
    await viewer.drop(file);
    await expect(viewer.files).toContainText([`Healthy: ${format}`]);
    await expect(viewer.diagnostics).toHaveCount(0);
    await expect(viewer.region("Summary")).toContainText("Functions14");
    await expect(viewer.region("Summary")).toContainText("Largest count8,000");
    await expect(viewer.rows).toHaveCount(14);
    await expect(viewer.rows.filter({ hasText: "checksum" }).getByRole("gridcell")).toHaveText([
      "checksum(char const*, int)",
      "3",
      "8,000",
      "8,000",
      "13,000",
    ]);
  });
}

const CUTS = [
  [RAW, "header", 64],
  [RAW, "binary-ids", 144],
  [RAW, "data", 512],
  [RAW, "counters", 1200],
  [MCDC, "bitmap", 2738],
  [RAW, "names", 1450],
  [VTABLES, "vtables", 2920],
  [VTABLES, "vtable-names", 3000],
  [RAW, "value-data", 1712],
  [INDEXED, "header", 39],
  [INDEXED, "summary", 296],
  [INDEXED, "records", 1000],
  [INDEXED, "hash-table", 2100],
  [INDEXED, "trailing", 2288],
] as const;

for (const [file, section, length] of CUTS) {
  test(`${file.name} cut in its ${section} section`, async ({ viewer }) => {
    await viewer.drop(cut(file, length));
    await expect(viewer.files).toContainText(["Error: truncated"]);
    await expect(viewer.diagnostics).toContainText([
      `the file is cut short in the ${section} section: it ends at offset ${length.toLocaleString("en")}, missing at least`,
    ]);
    await expect(viewer.diagnostics).toContainText([
      `${section} section, offset ${length.toLocaleString("en")} (0x`,
    ]);
    await expect(viewer.diagnostics.getByRole("list", { name: "Advice" })).toContainText("again");
    await expect(viewer.region("Releases")).toContainText("LLVM");
    await expect(viewer.table).toHaveCount(0);
  });
}

test("a text file that is cut short names its last line", async ({ viewer }) => {
  await viewer.drop({ name: "cut.proftext", bytes: Buffer.from("main\n1\n3\n10\n") });
  await expect(viewer.diagnostics).toContainText([
    'the file is cut short in function "main": it ends after line 4',
  ]);
});

test("a wrong magic number", async ({ viewer }) => {
  await viewer.drop(withByte(RAW, 1, 0));
  await expect(viewer.files).toContainText(["Error: not-a-profile"]);
  await expect(viewer.diagnostics).toContainText(["not an instrumentation profile"]);
  await expect(viewer.region("Releases")).toHaveCount(0);
});

for (const [file, format] of [
  [RAW, "raw"],
  [INDEXED, "indexed"],
] as const) {
  test(`a future ${format} version is refused by name`, async ({ viewer }) => {
    await viewer.drop(withByte(file, 8, 99));
    await expect(viewer.files).toContainText(["Error: unsupported-version"]);
    await expect(viewer.diagnostics).toContainText([
      `${format} version 99 is newer than this release of proflens`,
    ]);
  });
}

test("an empty file is a warning, with advice and an explanation on demand", async ({ viewer }) => {
  await viewer.drop(EMPTY);
  await expect(viewer.files).toContainText(["Warning: empty-raw-profile"]);
  await expect(viewer.diagnostics).toContainText(["the file is empty: it has 0 bytes"]);
  await expect(viewer.diagnostics.getByRole("code")).toContainText(["_exit"]);
  await expect(viewer.diagnostics).not.toContainText("`");
  await viewer.button("Explain").click();
  await expect(viewer.diagnostics).toContainText(["The profile runtime creates its file"]);
});

test("an empty .profdata is an error", async ({ viewer }) => {
  await viewer.drop(named("merged.profdata", EMPTY));
  await expect(viewer.files).toContainText(["Error: empty-raw-profile"]);
});
