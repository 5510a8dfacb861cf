import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/setup/browser.ts";

// Tests reach the production build under a sub-path, as on a project's pages.
const BASE = "/any/sub-path/";

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "dot",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    // Workers load this file again, after the server has started and its port is known.
    baseURL: `http://127.0.0.1:${process.env.PROFLENS_E2E_PORT}${BASE}`,
    viewport: { width: 1400, height: 900 },
    launchOptions: { executablePath: findChromium() },
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port 0 --base ${BASE}`,
    env: { NO_COLOR: "1", FORCE_COLOR: "0" },
    wait: { stdout: /127\.0\.0\.1:(?<proflens_e2e_port>\d+)/ },
  },
});
