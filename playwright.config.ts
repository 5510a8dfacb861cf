import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/setup/browser.ts";

const LARGE = /large\.spec/;
const WEBKIT = /webkit\.spec/;
const chromium = { launchOptions: { executablePath: findChromium() } };

export default defineConfig({
  testDir: "e2e",
  // The *.test.ts of e2e/cli are Vitest's.
  testMatch: "*.spec.ts",
  globalSetup: "./e2e/static-host.ts",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "dot",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    // Workers load this file again, after the server has started and its port is known.
    baseURL: process.env.PROFLENS_E2E_URL,
    viewport: { width: 1400, height: 900 },
  },
  projects: [
    { name: "chromium", testIgnore: [LARGE, WEBKIT], use: chromium },
    { name: "large", testMatch: LARGE, timeout: 600_000, use: chromium },
    { name: "webkit", testMatch: WEBKIT },
    {
      name: "firefox",
      // The main flows. Other tests drop files, or watch workers, through Chromium's own protocol.
      testMatch:
        /(archives|reading|changed-files|coverage|doctor|explore|sharing|embedding|programs|release|site)\.spec/,
      grepInvert: /@chromium/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.PROFLENS_FIREFOX },
      },
    },
  ],
});
