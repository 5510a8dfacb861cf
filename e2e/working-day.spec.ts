// Long journeys in one tab, in which no job may leave anything to the next.
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { tarGz } from "./archives.ts";
import {
  countsIn,
  cut,
  named,
  RAW,
  RAW_8,
  RUN_10,
  RUN_10_TEXT,
  save,
  type TestFile,
  textProfile,
} from "./files.ts";
import { test, type ViewerPage } from "./viewer-page.ts";

const counting = (name: string, main: number, idle = 0) =>
  named(
    name,
    textProfile([
      { name: "main", counts: [main] },
      { name: "idle", counts: [idle] },
    ]),
  );

let clock = 1_000_000;

/** Writes the file as a later run would, with a later date, and drops it. */
async function rerun(viewer: ViewerPage, file: TestFile) {
  const [path = ""] = save(viewer.folder, [file]);
  utimesSync(path, ++clock, clock);
  await viewer.dropPaths([path]);
  await viewer.ready();
}

async function mergeAsText(viewer: ViewerPage) {
  await viewer.page.getByLabel("Format").selectOption("text");
  await viewer.merge();
  return viewer.download();
}

test("samples, own files, a rerun, a conversion, a merge, Clear, and again", {
  tag: "@chromium",
}, async ({ viewer, page }) => {
  await viewer.button(/^Mismatched/).click();
  await expect(viewer.files).toHaveText([/Error/]);
  await expect(page.getByLabel("Reader")).toHaveValue("22");
  await viewer.tab("Bytes").click();
  await viewer.button("Clear").click();
  await expect(page.getByLabel("Reader")).toHaveValue("");

  await viewer.button(/^Truncated/).click();
  await viewer.button("Salvage").click();
  await expect(viewer.verdict).toContainText(/truncated\.salvaged\.profdata.*30 functions/);

  for (const round of [1, 2]) {
    await viewer.drop(named("old.profraw", RAW_8));
    await expect(viewer.files, "the sample is gone").toHaveText([/old\.profraw.*Healthy/]);
    await expect(viewer.tab("Functions")).toHaveAttribute("aria-selected", "true");
    await expect(page.getByRole("searchbox", { name: "Search functions" })).toHaveValue("");
    await viewer.button("Remove").click();
    await expect(viewer.element).toHaveAttribute("data-state", "empty");

    await rerun(viewer, counting("default.proftext", 5));
    await rerun(viewer, counting("default.proftext", 7 * round));
    await expect(viewer.files).toHaveText([/^default\.proftext.*Healthy/]);
    await expect(viewer.rows.filter({ hasText: "main" })).toContainText(`${7 * round}`);
    await viewer.dropPaths([join(viewer.folder, "default.proftext")]);
    await viewer.ready();
    await expect(viewer.files, "dropped twice").toHaveCount(1);
    await rerun(viewer, counting("other/default.proftext", 100));
    await expect(viewer.files).toHaveText([/^default\.proftext/, /^default \(2\)\.proftext/]);

    await viewer.button("Convert…").click();
    await page.getByLabel("Omit unexecuted functions").check();
    const converted = await mergeAsText(viewer);
    expect(converted.name).toBe("default (2).converted.proftext");
    expect(countsIn(converted)).toEqual({ "main 1": [100n] });
    await expect(viewer.verdict).toContainText("left out 1 function");

    await viewer.button("Merge").click();
    await expect(page.getByLabel("Omit unexecuted functions")).not.toBeChecked();
    await expect(page.getByLabel("Format")).toHaveValue("indexed");
    const sums = { "idle 1": [0n], "main 1": [100n + 7n * BigInt(round)] };
    const merged = await mergeAsText(viewer);
    expect(countsIn(merged)).toEqual(sums);

    await viewer.drop(merged);
    expect(countsIn(await mergeAsText(viewer)), "the output is no input").toEqual(sums);
    await page.getByRole("checkbox", { name: "merged.proftext" }).check();
    await expect(page.getByText("merged.proftext already holds counts of")).toBeVisible();

    await viewer.button("Inspect").click();
    await viewer.search(" main ");
    await expect(viewer.rows).toHaveCount(1);
    await viewer.rows.click();
    await expect(viewer.detail).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(viewer.detail).toBeHidden();
    await viewer.tab("Bytes").click();
    await viewer.button("Clear").click();
  }
});

test("a folder that is dropped again loses the runs that have gone", { tag: "@chromium" }, async ({
  viewer,
}) => {
  const drop = async (...names: string[]) => {
    rmSync(join(viewer.folder, "runs"), { recursive: true, force: true });
    save(
      viewer.folder,
      names.map((name) => named(`runs/${name}`, RAW)),
    );
    await viewer.dropPaths([join(viewer.folder, "runs")]);
    await expect(viewer.files).toHaveText(names.map((name) => new RegExp(`${name}.*Healthy`)));
  };
  await drop("1.profraw", "2.profraw");
  await drop("3.profraw");
});

for (const hasCompany of [false, true])
  test(`a salvage borrows a sibling's names, and never its counts${hasCompany ? ", among other files" : ""}`, async ({
    viewer,
    page,
  }) => {
    const names = RUN_10.bytes.readBigUInt64LE(72);
    const counters = RUN_10.bytes.readBigUInt64LE(40) * 8n;
    const records = RUN_10.bytes.readBigUInt64LE(24) * 64n + RUN_10.bytes.readBigUInt64LE(16);
    await viewer.drop(cut(RUN_10, Number(128n + records + counters + names / 50n)));
    if (hasCompany) {
      await viewer.drop(textProfile([{ name: "unrelated", counts: [1] }]));
      await viewer.files.first().click();
      await expect(viewer.diagnostics).toContainText(["No other open file has those names"]);
    }
    await viewer.button("Salvage").click();
    await expect(viewer.verdict).toContainText("Nothing was written");

    await viewer.drop(RUN_10);
    await expect(viewer.account).toHaveText([/^cut-.*Salvaged/]);
    expect(countsIn(await mergeAsText(viewer))).toEqual(countsIn(RUN_10_TEXT));
    await viewer.button("Inspect").click();
    await viewer.files.first().click();
    await expect(page.getByText("will lend the names of")).toBeVisible();
  });

test("bad news is told where it belongs, and only what is so", async ({ viewer, page }) => {
  const archive = await tarGz({ "a.profraw": RAW.bytes });
  const half = { name: "runs.tar.gz", bytes: archive.subarray(0, archive.length - 100) };
  await viewer.drop(RAW, cut(RAW, 1200), half);
  await expect(viewer.files.last()).toContainText(/runs\.tar\.gz/);
  await expect(viewer.files.last()).not.toContainText("0 bytes");
  await viewer.files.first().click();
  await viewer.button("Error: 2").click();
  await expect(page.getByRole("heading", { name: "cut-ledger.profraw" })).toBeVisible();

  await viewer.button("Merge").click();
  await viewer.merge();
  await expect(viewer.account.filter({ hasText: /^ledger/ })).toContainText("Not merged");
  await expectAccessible(page);
});

test("a comparison leads with what changed, and a new pair starts afresh", async ({
  viewer,
  page,
}) => {
  await viewer.drop(
    counting("all.proftext", 300, 30),
    counting("third.proftext", 100, 10),
    counting("busy.proftext", 300, 900),
  );
  await viewer.button("Compare").click();
  await expect(
    page.getByText(/has lost 66\.\d+% of the counts.*some runs are missing/),
  ).toBeVisible();
  await viewer.button("2 changed").click();
  await page.getByLabel("New", { exact: true }).selectOption({ label: "busy.proftext" });
  await expect(viewer.button("All differences")).toHaveAttribute("aria-pressed", "true");
  const changes = viewer.region("Differences").locator("tbody").getByRole("row");
  await expect(changes, "main has the same counts").toHaveText([/^idle/]);
  const exported = await viewer.download(() => viewer.button("Export Differences as CSV").click());
  expect(exported.name).toMatch(/^all.*busy.*\.csv$/);

  await viewer.drop(cut(RAW, 1200));
  await expect(page.getByText("truncated", { exact: true }), "dropped on the pair").toBeVisible();
});

test("a folder that is dropped again keeps its choices, and its runs stay in the output", {
  tag: "@chromium",
}, async ({ viewer, page }) => {
  const [first = ""] = save(viewer.folder, [
    counting("runs/a.proftext", 1),
    counting("runs/b.proftext", 10),
  ]);
  const drop = async (path: string) => {
    await viewer.dropPaths([path]);
    await viewer.ready();
  };
  await drop(join(viewer.folder, "runs"));
  await drop(first);
  await expect(viewer.files, "one of them alone").toHaveText([/^runs\/a/, /^runs\/b/]);
  await viewer.button("Merge").click();
  await page.getByRole("checkbox", { name: "runs/b.proftext" }).uncheck();
  const output = await mergeAsText(viewer);
  await drop(join(viewer.folder, "runs"));
  await expect(page.getByRole("checkbox", { name: "runs/b.proftext" })).not.toBeChecked();
  await viewer.drop(output);
  await page.getByRole("checkbox", { name: output.name }).check();
  await expect(page.getByText("already holds counts of runs/a.proftext")).toBeVisible();
});

test("what is salvaged stands in for the damaged file", async ({ viewer, page }) => {
  await viewer.button(/^Truncated/).click();
  await viewer.button("Salvage").click();
  await viewer.button("Open it here").click();
  await expect(viewer.files).toHaveCount(2);
  await viewer.button("Merge").click();
  await expect(page.getByRole("checkbox", { name: "truncated.salvaged.profdata" })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "truncated.profraw" })).not.toBeChecked();
});

test("the address never costs the user their own files", async ({ viewer, page }) => {
  await viewer.button(/^Healthy/).click();
  await viewer.ready();
  await viewer.chooseReader("22");
  await viewer.drop(counting("mine.proftext", 1));
  await expect(page.getByLabel("Reader"), "picked beside the sample").toHaveValue("22");
  const go = (hash: string) => page.evaluate((to) => location.assign(to), hash);

  await go("#report=cut");
  await expect(viewer.files).toHaveCount(0);
  await page.goBack();
  await expect(viewer.files).toHaveText([/^mine/]);

  await go("#url=https://example.invalid/a.profraw");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();
  await go("#url=https://example.invalid/a.profraw");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await expect(page).not.toHaveURL(/#/);

  await go("#url=samples/healthy.profraw");
  await expect(viewer.files).toHaveText([/^mine/, /^healthy/]);
  await viewer.button("Remove").click();
  await viewer.button("Remove").click();
  await expect(page.getByLabel("Reader"), "the last Remove is a Clear").toHaveValue("");
  await expect(viewer.element.locator("input[type=file]")).toBeFocused();
});
