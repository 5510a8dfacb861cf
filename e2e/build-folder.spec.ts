// What a real build leaves behind, beside its profiles.
import { join } from "node:path";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { tarGz } from "./archives.ts";
import { named, RAW, RUN_10, save } from "./files.ts";
import { test } from "./viewer-page.ts";

const file = (name: string, content: string) => ({ name, bytes: Buffer.from(content, "latin1") });
const LOG = file("build/test.log", "ok 1 - adds\nPASS\n");
const OTHERS = [
  file("build/app", `\x7fELF\x02\x01\x01${"\0".repeat(200)}`),
  file("build/rc", "0\n"),
  LOG,
];
const RUNS = [named("build/a.profraw", RAW), named("build/no-extension", RAW)];

test("a folder's other files are set aside, in the list and in a merge", async ({
  viewer,
  page,
}) => {
  save(viewer.folder, [...RUNS, ...OTHERS]);
  await viewer.dropPaths([join(viewer.folder, "build")]);
  await expect(viewer.files).toHaveText([/a\.profraw.*Healthy/, /no-extension.*Healthy/]);
  await page.getByText("3 other files set aside").click();
  await expect(page.getByRole("listitem").filter({ hasText: "build/" })).toHaveText([
    /app/,
    /rc/,
    /test\.log/,
  ]);
  await expectAccessible(page);

  await viewer.button("Merge").click();
  await viewer.merge();
  await expect(viewer.account).toHaveCount(2);
  const account = await viewer.download(() => viewer.button("Save the account").click());
  expect(JSON.parse(account.bytes.toString()).set_aside).toHaveLength(3);
});

test("an archive's other files are set aside", async ({ viewer, page }) => {
  const bytes = await tarGz(Object.fromEntries([...RUNS, ...OTHERS].map((f) => [f.name, f.bytes])));
  await viewer.drop({ name: "artefacts.tgz", bytes });
  await expect(viewer.files).toHaveCount(2);
  await expect(page.getByText("3 other files set aside")).toBeVisible();
});

test("a log that is opened alone is told what it is", async ({ viewer }) => {
  await viewer.drop(LOG);
  await expect(viewer.diagnostics).toContainText(["not-a-profile"]);
});

test("a folder without profiles says so", async ({ viewer, page }) => {
  save(viewer.folder, OTHERS);
  await viewer.dropPaths([join(viewer.folder, "build")]);
  await expect(page.getByText(/no profile was found, only 3 other files/i)).toBeVisible();
});

test("a run without counts is a warning alone, and healthy among others", async ({ viewer }) => {
  // Raw version 10: the sizes of the binary ids and the records lead to the counters.
  const word = (index: number) => Number(RUN_10.bytes.readBigUInt64LE(8 * index));
  const counters = 128 + word(2) + 64 * word(3) + word(4);
  const bytes = Buffer.from(RUN_10.bytes).fill(0, counters, counters + 8 * word(5));
  const idle = { name: "idle.profraw", bytes };
  await viewer.drop(idle);
  await expect(viewer.files).toHaveText([/Warning/]);
  await viewer.drop(RUN_10);
  await expect(viewer.files).toHaveText([/Healthy/, /Healthy/]);
});
