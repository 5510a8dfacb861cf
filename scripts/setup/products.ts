import { chmodSync, cpSync, rmSync, symlinkSync } from "node:fs";
import { generateBoundary } from "./boundary.ts";
import { compile } from "./cmake.ts";
import { buildBrowserLibrary, buildLibrary, copyLibraryToSite } from "./library.ts";
import { announce, run } from "./process.ts";
import { buildStandalone } from "./standalone.ts";

export const NATIVE_CLI = "dist/bin/proflens";
export const NODE_CLI = "dist/node/proflens.cjs";
/** The same programs, which go by the name that they are called by. */
export const NATIVE_COV = "dist/bin/proflens-cov";
export const NODE_COV = "dist/node/proflens-cov.cjs";

export function buildNativeCli(): void {
  cpSync(`${compile("native")}/proflens`, NATIVE_CLI);
  rmSync(NATIVE_COV, { force: true });
  symlinkSync("proflens", NATIVE_COV);
}

export function buildNodeCli(): void {
  const folder = compile("wasm", "proflens");
  for (const file of ["proflens.cjs", "proflens.wasm"]) {
    cpSync(`${folder}/${file}`, `dist/node/${file}`);
  }
  cpSync("cpp/cli/proflens-cov.cjs", NODE_COV);
  for (const command of [NODE_CLI, NODE_COV]) chmodSync(command, 0o755);
}

/** The C++ that the pages load, and what is generated from it. */
export async function buildCore(): Promise<void> {
  compile("wasm", "core", "schemas");
  await generateBoundary();
}

function bundleSite(): void {
  announce("Bundling the site");
  run("vite", ["build", "--logLevel", "warn"]);
  copyLibraryToSite();
}

/** No more than a browser loads: neither command, and nothing for Node. */
export async function buildSite(): Promise<void> {
  await buildCore();
  await buildBrowserLibrary();
  bundleSite();
}

/** What `npm pack` ships. */
export async function buildPackage(): Promise<void> {
  buildNodeCli();
  await buildCore();
  await buildLibrary();
  await buildStandalone();
}

export async function buildEverything(): Promise<void> {
  buildNativeCli();
  await buildPackage();
  bundleSite();
}
