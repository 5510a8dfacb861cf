import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findOnPath, run, ScriptError, succeeds } from "./process.ts";

export function findChromium(): string | undefined {
  if (process.env.PROFLENS_CHROMIUM) return process.env.PROFLENS_CHROMIUM;
  const playwrights = chromium.executablePath();
  return existsSync(playwrights)
    ? playwrights
    : findOnPath("chromium", "chromium-browser", "google-chrome");
}

export function ensureChromium(): void {
  if (findChromium() || succeeds("playwright", ["install", "--no-shell", "chromium"])) return;
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) {
    throw new ScriptError(
      "Playwright could not download its browser: install Chromium, or set PROFLENS_CHROMIUM to its path",
    );
  }
  console.log("Playwright's download failed: installing the system's Chromium package");
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", "chromium"], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}
