import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import {
  archiveOf,
  commandGives,
  fileAt,
  MISSED_BRANCHES,
  moveSectionsTo,
  PATCH,
  unpacked,
} from "./coverage-builds.ts";
import { cut, named, PROGRAM, PROGRAM_RUNS } from "./files.ts";
import { test, type ViewerPage } from "./viewer-page.ts";

const rowsOf = (page: Page) => page.getByRole("treegrid").locator("[aria-level]");
const lineOf = (page: Page, line: number) =>
  page.locator(`.source-view > .source-lines > * > [data-line="${line}"]`);
const currentLine = (page: Page) => page.locator(".line[aria-current]");
const exported = async (viewer: ViewerPage, label: string) =>
  viewer.download(() => viewer.button(`Export as ${label}`).click());
const buildFilesIn = (project: string, ...names: string[]) =>
  names.map((name) => fileAt(join(project, "build", name)));

async function pick(page: Page, button: Locator, path: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(path);
}

for (const { project, file, line, condition, lack } of MISSED_BRANCHES) {
  test(`a drop of ${project} leads to a missed branch, and to the command's exports`, async ({
    viewer,
    page,
  }) => {
    await viewer.drop(archiveOf(project));
    await expect(viewer.diagnostics).toHaveCount(0);
    await rowsOf(page).filter({ hasText: file }).click();
    await expect(page.getByRole("group", { name: /^Lines of/ })).toBeFocused();
    await page.keyboard.press("n");
    await expect(currentLine(page)).toHaveAttribute("data-line", String(line));
    await expect(currentLine(page).locator(".token-keyword")).toHaveText("if");
    await page.keyboard.press("Enter");
    await expect(page.locator(".line-details")).toContainText(`${condition} true 0 false`);
    await expect(page.locator(".line-details")).toContainText(lack);

    await page.keyboard.press("Escape");
    await expect(page.getByRole("treegrid")).toBeFocused();
    const build = unpacked(project, viewer.folder);
    for (const label of ["lcov", "Cobertura"])
      expect((await exported(viewer, label)).bytes.toString()).toBe(
        commandGives(build, "--format", label.toLowerCase()),
      );
  });
}

test("the overview is sorted, searched and filtered", async ({ viewer, page }) => {
  await viewer.button(/^Coverage/).click();
  await expect(viewer.region("Totals")).toContainText(/Lines77\.9% 53 of 68.*MC\/DC33\.3% 1 of 3/);
  await page.getByLabel("Hide fully covered").check();
  await viewer.button("Missed lines").click();
  await expect(rowsOf(page)).toHaveText([
    /^src\/11/,
    /^rates\.cc8/,
    /^main\.cc3/,
    /^include\/4/,
    /^check\.h4/,
  ]);
  await page.getByLabel("Search files").fill("MAIN");
  await expect(rowsOf(page)).toHaveText([/^src\/3/, /^main\.cc/]);

  await viewer.button("Hide dependencies and system headers (1 file)").click();
  await expect(viewer.region("Totals")).toContainText("49 of 64");
  expect((await exported(viewer, "lcov")).bytes.toString()).toBe(
    commandGives(unpacked("parcel", viewer.folder), "--format=lcov", "--ignore=/third_party/"),
  );
  await page.getByLabel("Leave out paths that match").fill("(");
  await page.keyboard.press("Enter");
  await expect(viewer.diagnostics).toContainText([/invalid-option/]);
  await viewer.button("Stop leaving out (").click();
  await expect(viewer.diagnostics).toHaveCount(0);

  await viewer.tab("Treemap").click();
  await viewer.button("src/ 78.8%").press("Enter");
  await viewer.button("rates.cc 73.3%").click();
  await viewer.button("All files").click();
  await viewer.tab("Worth a test").click();
  await expect(
    viewer.region("Branches that went one way").getByRole("listitem").first(),
  ).toHaveText("zone never false in 5,001 src/rates.cc:6");
  await viewer.button(/^refund_in_cents.* 5 lines src\/rates\.cc:33$/).click();
  await expect(currentLine(page)).toContainText("int refund_in_cents");
  await page.keyboard.press("Escape");
  await expect(viewer.button(/^refund_in_cents/)).toBeFocused();
});

test("macros, instantiations and MC/DC open in place", async ({ viewer, page }) => {
  await viewer.drop(archiveOf("parcel"));
  await rowsOf(page).filter({ hasText: "rates.cc" }).click();
  await expect(lineOf(page, 29).locator("mark")).toHaveText(["400"]);
  await viewer.button(/^Line 18:/).click();
  const tests = page.getByRole("table", { name: "Tests of the decision" }).getByRole("row");
  await expect(tests.last()).toHaveText("Add for C2, C3FTTT");

  await viewer.button(/^Line 22:/).click();
  const macro = page.getByRole("group", { name: "REQUIRE" });
  await expect(macro.locator('[data-line="9"]')).toContainText(/if \(!\(condition\)\).*never true/);
  await macro.getByRole("button", { name: /^Line 10:/ }).click();
  await expect(
    page.getByRole("group", { name: "COMPLAIN" }).getByRole("img", { name: "missed" }),
  ).toBeVisible();

  await viewer.button("All files").click();
  await rowsOf(page).filter({ hasText: "parcel.h" }).click();
  await viewer.button("2 instantiations").click();
  await viewer.button(/^double clamp<double>/).click();
  const instantiation = page.getByRole("group", { name: /^double clamp/ });
  await expect(instantiation.locator("mark")).toHaveText(["return", "least", "return", "most"]);
  await expect(lineOf(page, 15).locator("mark")).toHaveCount(0);
  await page.keyboard.press("]");
  await expect(viewer.region("Source").getByRole("heading")).toHaveText("src/main.cc");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`each view of coverage is accessible when ${colorScheme}`, { tag: "@chromium" }, async ({
    viewer,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    if (colorScheme === "dark") await page.setViewportSize({ width: 390, height: 800 });
    await viewer.browse(archiveOf("parcel"), PATCH);
    for (const tab of ["Changes", "Worth a test", "Treemap", "Files"]) {
      await viewer.tab(tab).click();
      await viewer.ready();
      await expectAccessible(page);
    }
    await rowsOf(page).filter({ hasText: "rates.cc" }).click();
    for (const line of [18, 22]) await viewer.button(new RegExp(`^Line ${line}:`)).click();
    await expect(
      page.getByRole("group", { name: "REQUIRE" }).locator(".token-keyword").first(),
    ).toBeAttached();
    await expectAccessible(page);
  });
}

test("without sources the misses are listed, and sources attach later", async ({
  viewer,
  page,
}) => {
  const project = unpacked("parcel", viewer.folder);
  await viewer.drop(...buildFilesIn(project, "parcel", "few.profraw", "many.profraw"));
  await expect(viewer.region("Totals")).toContainText("53 of 68");
  await rowsOf(page).filter({ hasText: "rates.cc" }).click();
  await expect(lineOf(page, 33)).toContainText(/^33–38.*refund_in_cents/);
  await expect(viewer.button("Choose the folder of sources")).toBeVisible();

  const text = readFileSync(join(project, "src/rates.cc"), "utf8");
  const markup = '<img src="x" onerror="throw 1">';
  await viewer.drop({
    name: "rates.cc",
    bytes: Buffer.from(text.replace("What", markup).replaceAll("\n", "\r\n")),
  });
  await expect(lineOf(page, 1)).toContainText(markup);
  await expect(lineOf(page, 29).locator("mark")).toHaveText(["400"]);

  await viewer.drop({ name: "main.cc", bytes: Buffer.from("int main() {}\n") });
  await viewer.button("All files").click();
  await expect(viewer.diagnostics).toContainText([/stale-source.*main\.cc/]);
});

test("of a folder of sources, only the files that the mapping names are read", {
  tag: "@chromium",
}, async ({ viewer, page }) => {
  const project = unpacked("parcel", viewer.folder);
  await viewer.drop(...buildFilesIn(project, "parcel", "many.profraw"));
  writeFileSync(join(project, "secret.env"), "KEY=1\n");
  // Only workers read, and a file must be posted to one first.
  await page.evaluate(`window.posted = new Set();
    const note = (value) => value instanceof File ? posted.add(value.name) : value && typeof value === "object" && Object.values(value).forEach(note);
    for (const { prototype } of [MessagePort, Worker]) {
      const post = prototype.postMessage;
      prototype.postMessage = function (...args) { note(args[0]); return post.apply(this, args); };
    }`);
  await pick(page, viewer.button("Choose the folder of sources"), project);
  await expect(viewer.button("Export as JSON with sources")).toBeVisible();
  expect(await page.evaluate("[...posted].sort()")).toEqual([
    "check.h",
    "main.cc",
    "mix.h",
    "parcel.h",
    "rates.cc",
    "route.cc",
  ]);
});

test("a build folder that is dropped again after another run counts that run once", {
  tag: "@chromium",
}, async ({ viewer, page }) => {
  const project = unpacked("parcel", viewer.folder);
  await viewer.dropPaths([project]);
  await rowsOf(page).filter({ hasText: "rates.cc" }).click();
  await expect(lineOf(page, 21)).toContainText("5,001");
  appendFileSync(
    join(project, "build/few.profraw"),
    readFileSync(join(project, "build/few.profraw")),
  );
  await viewer.dropPaths([project]);
  await expect(lineOf(page, 21)).toContainText(/5,002.*price_in_cents/);
});

test("a patch and a baseline show their lines", async ({ viewer, page }) => {
  await viewer.drop(archiveOf("parcel"));
  await viewer.drop(PATCH);
  await expect(viewer.region("Patch")).toContainText("2 of 4 added lines with code ran");
  await page
    .getByLabel("Take an open profile as the baseline")
    .selectOption("coverage.tar.gz/parcel/build/many.profraw");
  await expect(viewer.region("Baseline")).toContainText(/[1-9] lines lost, 0 gained/);

  const build = join(unpacked("parcel", viewer.folder), "build");
  expect((await exported(viewer, "Markdown")).bytes.toString()).toBe(
    commandGives(
      build,
      "--format=markdown",
      `--sources=${build}/..`,
      `--diff=${join(viewer.folder, PATCH.name)}`,
      `--baseline=${build}/many.profraw`,
    ),
  );
  await viewer.region("Patch").getByRole("button", { name: "9–12" }).click();
  await expect(currentLine(page)).toContainText(/^9\+0.*case Zone::National/);
  await expect(lineOf(page, 27)).toContainText(/price \*= 2;lost$/);
});

test("a baseline that is picked from the build folder is no run of today's", {
  tag: "@chromium",
}, async ({ viewer, page }) => {
  const project = unpacked("parcel", viewer.folder);
  await viewer.dropPaths([project]);
  await viewer.tab("Changes").click();
  await pick(page, viewer.button("Choose a baseline"), join(project, "build/many.profraw"));
  await expect(viewer.region("Baseline")).toContainText(/[1-9] lines lost, 0 gained/);
  await viewer.button("Remove").click();
  await expect(page.getByLabel("Take an open profile")).toBeFocused();
  await expect(viewer.region("Totals")).toContainText("53 of 68");
});

test("a patch and a source that come before the build are no runs", async ({ viewer }) => {
  const project = unpacked("parcel", viewer.folder);
  await viewer.drop(PATCH);
  await viewer.drop(fileAt(join(project, "src/rates.cc")));
  await viewer.drop(...buildFilesIn(project, "parcel", "many.profraw"));
  await expect(viewer.region("Patch")).toContainText("2 of 4");
  await expect(viewer.element).toContainText("1 program, 1 profile, 1 of 6 sources");
  await expect(viewer.diagnostics).toHaveCount(0);
});

test("a source that is edited is named, in a link too, until it comes again", {
  tag: "@chromium",
}, async ({ viewer, page }) => {
  const project = unpacked("parcel", viewer.folder);
  const [path, good] = [join(project, "src/rates.cc"), fileAt(join(project, "src/rates.cc"))];
  await viewer.drop(...buildFilesIn(project, "parcel", "many.profraw"));
  await pick(page, viewer.button("Choose the folder of sources"), project);
  await expect(viewer.button("Export as JSON with sources")).toBeVisible();
  writeFileSync(path, "");
  await viewer.button("Export as JSON with sources").click();
  await expect(page.getByRole("alert")).toContainText("rates.cc has changed since it was opened");
  await viewer.drop(PATCH);
  await expect(viewer.diagnostics).toContainText([/unreadable.*rates\.cc/]);

  await viewer.drop({ ...good, bytes: Buffer.from("\n") });
  await viewer.button("Share…").click();
  await expect(viewer.region("Shared report")).toContainText("stale-source");
  await expect(viewer.region("Shared report")).not.toContainText("rates");
  await page.keyboard.press("Escape");
  await viewer.drop(good);
  await expect(viewer.diagnostics).toHaveCount(0);
});

test("a function of a profile leads to its source", async ({ viewer, page }) => {
  await viewer.drop(archiveOf("parcel"));
  await viewer.button("Inspect").click();
  await viewer.showFunction("is_weekend");
  await viewer.button("Show its source").click();
  await expect(currentLine(page)).toContainText("static bool is_weekend");
});

test("a run of another program is named, and its link has no names", async ({ viewer, page }) => {
  const project = unpacked("parcel", viewer.folder);
  await viewer.drop(
    ...buildFilesIn(project, "parcel", "many.profraw"),
    named("secret.profraw", PROGRAM_RUNS[0]),
  );
  await expect(viewer.diagnostics).toContainText([/wrong-program.*secret\.profraw/]);
  await expect(viewer.region("Totals")).toContainText("53 of 68");
  await viewer.button("Share…").click();
  await expect(viewer.region("Shared report")).toContainText("wrong-program");
  await expect(viewer.region("Shared report")).not.toContainText(/secret|parcel|169f59a2/);
  await page.getByLabel(/^Add the names/).check();
  await expect(viewer.region("Shared report")).toContainText("secret.profraw");
});

test("a run that holds only counters opens once its program is there", async ({ viewer }) => {
  await viewer.drop(fileAt("e2e/fixtures/correlation/zstd-a.profraw"));
  await expect(viewer.diagnostics).toContainText([/missing-correlation-info/]);
  await viewer.drop(fileAt("e2e/fixtures/correlation/zlib.debug"));
  await viewer.button("Inspect").click();
  await viewer.files.first().click();
  await expect(viewer.rows.filter({ hasText: "main" }).first()).toBeVisible();
  await viewer.button("Merge").click();
  await viewer.merge();
  await expect(viewer.account).toHaveText([/Merged/]);
});

test("the JSON opens by itself, with its sources only if they were asked for", async ({
  viewer,
  page,
}) => {
  await viewer.drop(archiveOf("parcel"));
  const [lcov, plain, withSources] = [
    await exported(viewer, "lcov"),
    await exported(viewer, "JSON"),
    await exported(viewer, "JSON with sources"),
  ];
  expect(plain.bytes.toString()).not.toContain("weigh something");
  await viewer.button("Clear").click();
  await viewer.drop(withSources);
  expect((await exported(viewer, "lcov")).bytes).toEqual(lcov.bytes);
  await rowsOf(page).filter({ hasText: "rates.cc" }).click();
  await expect(lineOf(page, 29).locator("mark")).toHaveText(["400"]);

  await viewer.drop(plain);
  await expect(viewer.region("Source")).toContainText("Its source is not open");
  await viewer.drop(cut(plain, 3000));
  await expect(viewer.diagnostics).toContainText([/this coverage report is cut short/]);
  await viewer.drop(PROGRAM, ...PROGRAM_RUNS);
  await expect(viewer.region("Totals")).toContainText("70 of 84");
});

test("a program of 3 GiB opens", async ({ viewer }) => {
  const build = join(unpacked("parcel", viewer.folder), "build");
  moveSectionsTo(3n << 30n, join(build, "parcel"));
  await viewer.element
    .locator("input[type=file]")
    .setInputFiles(["parcel", "many.profraw"].map((name) => join(build, name)));
  await expect(viewer.region("Totals")).toContainText("53 of 68");
});

test("10,000 files and 50,000 lines are drawn only as far as they are in view", async ({
  viewer,
  page,
}) => {
  const lines = Array.from({ length: 50_000 }, (_, i) => ({
    first: i + 1,
    last: i + 1,
    count: i === 49_990 ? "0" : `${i + 1}`,
  }));
  const files = [
    ...Array.from({ length: 10_000 }, (_, i) => ({ path: `/p/f${i}.c`, lines: lines.slice(0, 1) })),
    { path: "/p/z<b>.c", lines, text: lines.map(({ first }) => `call(${first});\n`).join("") },
  ];
  await viewer.drop({
    name: "large.json",
    bytes: Buffer.from(JSON.stringify({ schema: 1, document: "coverage", files })),
  });
  await page.getByRole("treegrid").press("End");
  await expect(rowsOf(page).last()).toContainText("z<b>.c");
  expect(await rowsOf(page).count()).toBeLessThan(100);
  await page.keyboard.press("Enter");
  await expect(lineOf(page, 1)).toBeVisible();
  await page.keyboard.press("n");
  await expect(currentLine(page)).toContainText("call(49991);");
  await expect(currentLine(page)).toBeInViewport();
  expect(await page.locator(".line").count()).toBeLessThan(200);
});
