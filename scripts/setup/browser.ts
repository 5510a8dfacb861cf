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

/** Fails with `otherwise` where it cannot install them. */
export function installSystemPackages(packages: string[], otherwise: string): void {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) throw new ScriptError(otherwise);
  console.log(`Installing the system's packages ${packages.join(", ")}`);
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", ...packages], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}

export function ensureChromium(): void {
  if (findChromium() || succeeds("playwright", ["install", "--no-shell", "chromium"])) return;
  installSystemPackages(
    ["chromium"],
    "Playwright could not download its browser: install Chromium, or set PROFLENS_CHROMIUM to its path",
  );
}

export function ensureWebKit(): void {
  if (["WebKitWebDriver", "xvfb-run", "xauth"].every((program) => findOnPath(program))) return;
  const packages = ["webkit2gtk-driver", "xvfb", "xauth"];
  installSystemPackages(packages, `WebKit needs what Debian packages as ${packages.join(", ")}`);
}
