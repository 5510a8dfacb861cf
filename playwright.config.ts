import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/setup/browser.ts";

export default defineConfig({
  testDir: "e2e",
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
    launchOptions: { executablePath: findChromium() },
  },
});
