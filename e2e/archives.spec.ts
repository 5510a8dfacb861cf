import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { paddedGzip, tar, zip, zstd } from "./archives.ts";
import { RAW } from "./files.ts";
import { test } from "./second-origin.ts";
import { ViewerPage } from "./viewer-page.ts";

/** One archive that needs every library. Each of its three runs must count once. */
const artefact = async () =>
  zip(
    {
      "../a.profraw": RAW.bytes,
      "latest.profraw": Buffer.from("a.profraw"),
      "/piped.tgz": paddedGzip(await tar({ "b.profraw": RAW.bytes }), 1024),
      "c.profraw.zst": zstd(RAW.bytes, 28),
    },
    { "latest.profraw": { unixMode: 0o120777 } },
  );

const RUNS = [/a.profraw.*Healthy/, /piped.tgz.b.profraw.*Healthy/, /c.profraw.zst.*Healthy/];

test("the page opens archives as other tools write them", async ({ page }, info) => {
  await page.goto("./");
  const viewer = new ViewerPage(page, info.outputPath());
  await viewer.browse({ name: "artefact.zip", bytes: await artefact() });
  await expect(viewer.files).toHaveText(RUNS);
});

test("so does the one-file script, under the manual's Content-Security-Policy", async ({
  page,
  other,
  baseURL,
}, info) => {
  const stated = readFileSync("docs/embedding.md", "utf8").match(/^Content-Security-Policy: (.*)/m);
  const policy = stated?.[1]?.replace("https://proflens.example", new URL(String(baseURL)).origin);
  expect(policy).toContain("default-src 'none'");
  other.routes["/artefact.zip"] = await artefact();
  other.routes["/"] = (response) =>
    response
      .writeHead(200, { "Content-Security-Policy": policy, "Content-Type": "text/html" })
      .end(
        `<proflens-viewer src="artefact.zip"></proflens-viewer><script src="${baseURL}lib/proflens-viewer.js"></script>`,
      );
  await page.goto(other.origin);
  await expect(new ViewerPage(page, info.outputPath()).files).toHaveText(RUNS);
});
