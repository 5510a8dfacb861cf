// Each file of a release, alone in an empty folder. package.spec.ts has more on the package.
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { packRelease, RELEASE_FILES } from "../scripts/setup/release.ts";
import { ensureToolchain } from "../scripts/setup/toolchain.ts";
import { archiveOf, unpacked } from "./coverage-builds.ts";
import { cut, RAW } from "./files.ts";
import { listen, sendFile } from "./hosts.ts";
import { startView } from "./view.ts";
import { ViewerPage } from "./viewer-page.ts";

const SAMPLE = resolve("public/samples/coverage.tar.gz");

let home: string;
const released = (name = "") => join(home, "release", name);
const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

const test = base.extend<{ folder: string; viewer: ViewerPage }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this.
  folder: ({}, use) => use(mkdtempSync(join(home, "empty-"))),
  viewer: async ({ page }, use, testInfo) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    await use(new ViewerPage(page, testInfo.outputPath()));
    expect(faults).toEqual([]);
  },
});

test.describe.configure({ mode: "default" });

test.beforeAll(() => {
  home = mkdtempSync(join(tmpdir(), "proflens-release-"));
  mkdirSync(released());
  packRelease(released());
});

test.afterAll(() => rmSync(home, { recursive: true }));

async function expectSourceOfSample(viewer: ViewerPage) {
  await viewer.page.getByText("main.cc").first().click();
  await expect(viewer.page.getByText("argc != 2").first()).toBeVisible();
}

test("the command is static, and comes with its man page @chromium", ({ folder }) => {
  run(folder, "tar", "-xzf", released(RELEASE_FILES.command));
  const readelf = ensureToolchain().program("llvm-readelf");
  expect(run(folder, readelf, "--segments", "proflens/bin/proflens")).not.toMatch(/INTERP|DYNAMIC/);
  expect(run(folder, "env", "-i", "proflens/bin/proflens", "coverage", SAMPLE)).toContain(
    "rates.cc",
  );
  expect(run(folder, "proflens/bin/proflens-cov", "--version")).toContain("proflens-cov");
  expect(readFileSync(join(folder, "proflens/share/man/man1/proflens.1"), "utf8")).toContain(".TH");
});

test("installing the command changes no folder of the user's @chromium", ({ folder }) => {
  run(folder, "sh", "-c", "mkdir -m 700 share tools && ln -s tools bin");
  run(folder, "tar", "-xzf", released(RELEASE_FILES.command), "--strip-components=1");
  expect(run(folder, "stat", "-c", "%a %F", "share", "bin")).toBe(
    "700 directory\n777 symbolic link\n",
  );
  expect(run(folder, "tools/proflens", "-V")).toContain("proflens");
});

test("the site works from any folder of a static host @chromium", async ({ folder, viewer }) => {
  run(folder, "tar", "-xzf", released(RELEASE_FILES.site));
  const host = await listen(({ url = "" }, response) => sendFile(response, folder, url));
  await viewer.page.goto(`${host.origin}/proflens-site/`);
  await viewer.button(/^Coverage/).click();
  await expectSourceOfSample(viewer);
  host.close();
});

test("the viewer works from a disk, and asks for nothing", async ({ folder, viewer, context }) => {
  cpSync(released(RELEASE_FILES.viewer), join(folder, "viewer.html"));
  const address = pathToFileURL(join(folder, "viewer.html")).href;
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  await viewer.page.goto(address);
  await viewer.drop(archiveOf("parcel"));
  await expectSourceOfSample(viewer);
  await viewer.button("Clear").click();
  await viewer.dropToMerge(RAW, { ...RAW, name: "second.profraw" });
  await viewer.merge();
  expect((await viewer.download()).bytes.toString("latin1")).toMatch(/^\xfflprofi/);
  expect(requests.filter((url) => url !== address && !/^(blob|data):/.test(url))).toEqual([]);
});

test("the viewer opens a shared link", async ({ folder, viewer }) => {
  writeFileSync(join(folder, "cut.profraw"), cut(RAW, 1200).bytes);
  const args = ["check", "--link", "https://example.org/", "cut.profraw"];
  const { stdout } = spawnSync(resolve("dist/bin/proflens"), args, { cwd: folder });
  const { hash } = new URL(stdout.toString().trim().split("\n").at(-1) ?? "");
  await viewer.page.goto(pathToFileURL(released(RELEASE_FILES.viewer)).href + hash);
  await expect(viewer.page.getByText("the file is cut short").first()).toBeVisible();
});

test("the package's view shows a build with its sources", async ({ folder, viewer }) => {
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", "--offline", "--no-audit", released(RELEASE_FILES.package));
  const command = join(folder, "node_modules/.bin/proflens");
  const cwd = unpacked("parcel", folder);
  const { address, stop } = await startView(command, ["--no-open", "."], { cwd });
  await viewer.page.goto(address);
  await expectSourceOfSample(viewer).finally(stop);
});

test.describe("the steps of the action @chromium", () => {
  function step(script: string, folder: string, inputs: Record<string, string>) {
    const path = join(folder, "path");
    const summary = join(folder, "summary");
    for (const file of [path, summary]) appendFileSync(file, "");
    const env = {
      PATH: [readFileSync(path, "utf8").trim(), process.env.PATH].join(":"),
      GITHUB_ACTION_PATH: resolve("."),
      GITHUB_PATH: path,
      GITHUB_STEP_SUMMARY: summary,
      RUNNER_TEMP: folder,
      ...{ COVERAGE: "false", DENY: "", IGNORE: "", MIN_LINES: "", ...inputs },
    };
    const { status, stdout } = spawnSync(resolve("scripts/action", script), { cwd: folder, env });
    return { status, stdout: stdout.toString(), summary: readFileSync(summary, "utf8") };
  }

  test("install the command, annotate, sum up and gate", ({ folder }) => {
    expect(step("install.sh", folder, { RELEASE: pathToFileURL(released()).href }).status).toBe(0);
    expect(step("report.sh", folder, { BUILD: SAMPLE, COVERAGE: "true" })).toMatchObject({
      status: 0,
      summary: expect.stringContaining("rates.cc"),
    });
    expect(step("report.sh", folder, { BUILD: SAMPLE, MIN_LINES: "100" })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("::error "),
    });
    writeFileSync(join(folder, "killed.profraw"), "");
    expect(step("report.sh", folder, { BUILD: "killed.profraw" }).status).toBe(0);
    expect(
      step("report.sh", folder, { BUILD: "killed.profraw", DENY: "empty-raw-profile" }).status,
    ).toBe(1);
    writeFileSync(join(folder, "cut.profraw"), cut(RAW, 1200).bytes);
    expect(step("report.sh", folder, { BUILD: "cut.profraw" })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("::error "),
      summary: expect.stringContaining("truncated"),
    });
  });

  test("refuse a file that fails its checksum", ({ folder }) => {
    cpSync(released(), join(folder, "mirror"), { recursive: true });
    appendFileSync(join(folder, "mirror", RELEASE_FILES.command), "\0");
    const RELEASE = pathToFileURL(join(folder, "mirror")).href;
    expect(step("install.sh", folder, { RELEASE })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("FAILED"),
    });
  });
});
