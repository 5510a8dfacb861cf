import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { tarGz, zip, zstd } from "./archives.ts";
import { cut, INDEXED, RAW } from "./files.ts";
import { test } from "./second-origin.ts";
import { ViewerPage } from "./viewer-page.ts";

const CORS = { "Access-Control-Allow-Origin": "*" };

const gzippedSize = (paths: Set<string>) =>
  [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join("dist/site", path))).length, 0);

test(
  "a first visit to a decoded file takes less than 1 MB",
  { tag: "@chromium" },
  async ({ page, context, baseURL }, info) => {
    const paths = new Set<string>();
    context.on("request", (request) =>
      paths.add(request.url().slice(baseURL?.length) || "index.html"),
    );
    await page.goto("./");
    const viewer = new ViewerPage(page, info.outputPath());
    await viewer.browse(RAW);
    await expect(viewer.rows).toHaveCount(14);
    expect([...paths].join()).toContain(".wasm");
    const bytes = gzippedSize(paths);
    console.log(`A first visit takes ${bytes} bytes, gzipped.`);
    expect(bytes).toBeLessThan(1_000_000);
  },
);

test(
  "the page paints and takes a drop within 100 kB, while the core loads",
  { tag: "@chromium" },
  async ({ page, context, baseURL }, info) => {
    const paths = new Set<string>();
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await context.route("**", async (route) => {
      const path = route.request().url().slice(baseURL?.length) || "index.html";
      if (path.endsWith(".wasm")) await released;
      else paths.add(path);
      await route.continue();
    });
    await page.goto("./");
    const viewer = new ViewerPage(page, info.outputPath());
    await viewer.browse(RAW);
    await expect(viewer.element).toHaveAttribute("data-state", "busy");
    expect(gzippedSize(paths)).toBeLessThan(100_000);
    release();
    await expect(viewer.rows).toHaveCount(14);
  },
);

test("every link and picture of every page leads to something on the site", {
  tag: "@chromium",
}, () => {
  const files = readdirSync("dist/site", { recursive: true, encoding: "utf8" });
  const read = (file: string) => readFileSync(join("dist/site", file), "utf8");
  const broken = files
    .filter((file) => file.endsWith(".html"))
    .flatMap((page) =>
      [...read(page).matchAll(/<\w+ [^>]*?(?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"/g)].flatMap(
        ([all, path = "", anchor]) => {
          const target = path ? join(dirname(page), path.replace(/\/$/, "/index.html")) : page;
          return files.includes(target) && (!anchor || read(target).includes(`id="${anchor}"`))
            ? []
            : `${page}: ${all}`;
        },
      ),
    );
  expect(files.filter((file) => file.startsWith("errors/")).length).toBeGreaterThan(40);
  expect(broken).toEqual([]);
});

test("a diagnostic links to the page of its code", async ({ page }, info) => {
  await page.goto("./");
  await new ViewerPage(page, info.outputPath()).browse(cut(RAW, 1200));
  await page.goto(
    String(await page.getByRole("link", { name: "About this code" }).getAttribute("href")),
  );
  await expect(page).toHaveURL(/sub-path\/errors\/truncated\.html$/);
  await expect(page.getByRole("main")).toContainText("the file is cut short in the … section");
  await expectAccessible(page);
  await page.goto("manual/releases.html");
  await expect(page.getByRole("row", { name: /^22 10 13/ })).toBeVisible();
});

test("archives are opened, one inside another too", async ({ page }, info) => {
  await page.goto("./");
  const viewer = new ViewerPage(page, info.outputPath());
  const inner = await tarGz({ "a.profraw": RAW.bytes, "cut.profraw": cut(RAW, 1200).bytes });
  const bytes = await zip({ "runs.tar.gz": inner, "all.profdata.zst": zstd(INDEXED.bytes) });
  await viewer.browse(
    { name: "artefact", bytes },
    { name: "cut.zip", bytes: bytes.subarray(0, 300) },
  );
  await expect(viewer.files).toHaveText([
    /artefact.runs.tar.gz.a.profraw.*Healthy/,
    /cut.profraw.*truncated/,
    /all.profdata.zst.*Healthy: indexed/,
    /cut.zip.*bad-archive/,
  ]);
});

test("#url= opens a file of the site at once, and asks before it fetches another origin's", async ({
  page,
  other,
}) => {
  await page.goto("./#url=samples/healthy.profraw");
  await expect(page.getByRole("heading", { name: "healthy.profraw" })).toBeVisible();

  other.routes["/a.profraw?run=1&try=2"] = (response) =>
    response.writeHead(200, CORS).end(RAW.bytes);
  const address = `${other.origin}/a.profraw?run=1&try=2`;
  await page.goto(`./#url=${address}`);
  await expect(page.getByRole("dialog")).toContainText(`Fetch a file from ${other.origin}?`);
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await page.goto(`./#url=${encodeURIComponent(address)}`);
  await expect(page.getByRole("dialog")).toContainText(address);
  expect(other.requested).toEqual([]);
  await page.getByRole("button", { name: "Fetch and open" }).click();
  await expect(page.getByRole("row", { name: /checksum/ })).toBeVisible();
});

test("an HTTP error, a CORS refusal and a login page each say so", async ({ page, other }) => {
  Object.assign(other.routes, { "/closed": RAW.bytes });
  other.routes["/expired"] = (response) => response.writeHead(410, CORS).end();
  other.routes["/private"] = (response) =>
    response.writeHead(302, { ...CORS, Location: "/login" }).end();
  other.routes["/login"] = (response) =>
    response.writeHead(200, { ...CORS, "Content-Type": "text/html" }).end("<!doctype html><form>");
  const messages = {
    expired: "HTTP status 410",
    closed: "does not allow this page to read it (CORS)",
    private: `probably a login page: it came from ${other.origin}/login`,
  };
  for (const [path, message] of Object.entries(messages)) {
    await page.goto(`./#url=${other.origin}/${path}`);
    await page.getByRole("button", { name: "Fetch and open" }).click();
    await expect(page.getByRole("article")).toContainText(message);
  }
});
