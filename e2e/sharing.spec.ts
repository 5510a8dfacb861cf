import { spawnSync } from "node:child_process";
import { expect } from "@playwright/test";
import { NATIVE_CLI } from "../scripts/setup/products.ts";
import { expectAccessible } from "./accessible.ts";
import { cut, named, RAW, RAW_8, save, type TestFile } from "./files.ts";
import { test } from "./viewer-page.ts";

const CUT = named("secret-run.profraw", cut(RAW, 1200));
const MARKUP = "<img src=x onerror=alert(1)>\x1b[31m";

function check(folder: string, files: TestFile[], ...flags: string[]) {
  const { stdout } = spawnSync(NATIVE_CLI, ["check", ...save(folder, files), ...flags], {
    encoding: "utf8",
  });
  return { stdout, link: stdout.trim().split("\n").at(-1) as string };
}

test("a link from the command line opens in a fresh context, and no request carries it", async ({
  browser,
  baseURL,
}, info) => {
  const { stdout, link } = check(info.outputPath(), [CUT], "--link", String(baseURL));
  const context = await browser.newContext();
  const requests: string[] = [];
  context.on("request", (request) =>
    requests.push(
      JSON.stringify([request.url().split("#")[0], request.headers(), request.postData()]),
    ),
  );
  const page = await context.newPage();
  await page.goto(link);
  await expect(page.getByRole("article")).toContainText(
    stdout.match(/error\[truncated\]: (.*)/)?.[1]?.replace("1200", "1,200") ?? "no message",
  );
  await expect(page.getByRole("list", { name: "Sections" })).toContainText(
    /counters \d+ \d+ missing/,
  );
  await expect(page.getByRole("list", { name: "Fields" })).toContainText("NumData 14");
  await expect(page.locator("proflens-viewer")).not.toContainText("secret");
  expect(requests.length).toBeGreaterThan(2);
  expect(requests.filter((request) => request.includes(link.slice(-40, -10)))).toEqual([]);
  await context.close();
});

test("the dialog previews the link of the command line, and can add names", {
  tag: "@chromium",
}, async ({ viewer, page, context, baseURL }) => {
  const runs = Array.from({ length: 199 }, (_, i) => named(`secret-${i}.profraw`, RAW_8));
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await viewer.browse(CUT, ...runs);
  await viewer.chooseReader("22");
  await viewer.button("Share…").click();
  const dialog = page.getByRole("dialog", { name: "Share this diagnosis" });
  await expect(dialog).toContainText(
    "200 files checked for LLVM 22: 0 fine, 0 with warnings, 200 with errors",
  );
  await expect(dialog).toContainText("in 199 files");
  await expect(dialog).not.toContainText("secret");
  await viewer.button("Copy link").click();
  expect(await clipboard()).toBe(
    check(viewer.folder, [CUT, ...runs], "--llvm=22", `--link=${baseURL}`).link,
  );
  expect((await clipboard()).length).toBeLessThan(2000);
  await viewer.ready();
  await expectAccessible(page);

  await page.getByLabel("Add the names").check();
  await expect(dialog).toContainText("secret-run.profraw");
  await viewer.button("Copy as Markdown").click();
  expect(await clipboard()).toMatch(/error: the file is cut short.*\n +--> secret-run\.profraw/);
});

test("a cut, an edited and a newer link each say so", async ({ viewer, page, baseURL }) => {
  const { link } = check(viewer.folder, [CUT], `--link=${baseURL}`);
  const cases = [
    [link.slice(0, -50), "the link was cut off"],
    [`${link.slice(0, -50)}oops${link.slice(-46)}`, "the link was changed after it was made"],
    [link.replace("report=1.", "report=2."), "made by a newer release"],
  ] as const;
  for (const [address, message] of cases) {
    await page.goto(address);
    await expect(viewer.diagnostics).toContainText([message]);
  }
  await viewer.browse(RAW);
  await expect(page).toHaveURL(String(baseURL));
});

test("markup and escapes in names stay text in every view", async ({ viewer, page, baseURL }) => {
  const record = (hash: number) => `a.c;${MARKUP}\n${hash}\n1\n5\n1\n0\n1\n1\n${MARKUP}:3\n`;
  const files = [record(1), record(2), `${MARKUP}\n1\n1\nx\n`].map((text, i) => ({
    name: `${i}${MARKUP}`,
    bytes: Buffer.from(`:ir\n${text}`),
  }));
  async function expectText(where = page.getByRole("tabpanel")) {
    await expect(where).toContainText("<img src=x");
    await expect(viewer.element.locator("img")).toHaveCount(0);
  }
  await viewer.browse(...files);
  await expectText(viewer.region("Across files"));
  for (const tab of ["Functions", "Explore", "Values", "Bytes"]) {
    await viewer.tab(tab).click();
    await expectText();
  }
  await viewer.button("Compare").click();
  await expectText(viewer.region("Differences"));
  await viewer.button("Merge").click();
  await viewer.merge();
  await expectText(viewer.region("Result"));

  const { stdout, link } = check(viewer.folder, files, `--link=${baseURL}`, "--link-names");
  expect(stdout).toContain("\\x1b[31m");
  expect(stdout).not.toContain("\x1b");
  await page.goto(link);
  await expectText(viewer.region("Shared report"));
});

test("the link carries the file on screen, and the address follows the links", async ({
  viewer,
  page,
  baseURL,
}) => {
  const early = cut(RAW, 300);
  await viewer.drop(CUT, early);
  await viewer.files.last().click();
  await viewer.button("Share…").click();
  await expect(page.getByRole("dialog")).toContainText("ends at offset 300");
  await page.keyboard.press("Escape");

  const [first = "", second = ""] = [CUT, early].map(
    (file) => check(viewer.folder, [file], `--link=${baseURL}`).link,
  );
  await page.goto(first);
  await expect(page.getByRole("article")).toContainText("offset 1,200");
  await page.goto(second);
  await expect(page.getByRole("article")).toContainText("offset 300");
  await expect(page).toHaveURL(second);
  await page.goBack();
  await expect(page.getByRole("article")).toContainText("offset 1,200");
  await viewer.drop(RAW);
  await viewer.chooseReader("22");
  await expect(viewer.files, "it joins those behind the link").toHaveText([
    /^secret/,
    /^cut/,
    /Healthy/,
  ]);
});
