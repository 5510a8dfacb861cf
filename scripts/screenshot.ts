// npm run screenshot: takes the README's picture, docs/screenshot.png, from the production build.
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { ensureChromium, findChromium } from "./setup/browser.ts";
import { buildSite } from "./setup/products.ts";

await buildSite();
ensureChromium();
const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({
    baseURL: server.resolvedUrls?.local[0],
    viewport: { width: 1360, height: 960 },
    deviceScaleFactor: 1.5,
  });
  const ready = () => page.locator("[data-state=ready]").waitFor();
  await page.goto("./");
  await page.getByRole("button", { name: /^Coverage/ }).click();
  await page.getByRole("row", { name: /^rates\.cc/ }).click();
  await page.getByRole("button", { name: /^Line 18:/ }).click();
  await page.getByRole("table").waitFor();
  await page.locator(".source-lines").evaluate((lines) => lines.scrollTo(0, 320));
  await ready();
  await page.evaluate("scrollTo(0, 0)");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/screenshot.png" });
} finally {
  await browser.close();
  await server.close();
}
