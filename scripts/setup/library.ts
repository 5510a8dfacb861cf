// Builds what other programs load: the package's modules and types, and the one-file script.

import { cpSync, rmSync } from "node:fs";
import { build, defaultClientConditions, type LibraryOptions, type Plugin } from "vite";
import { SCHEMA } from "./boundary.ts";
import { announce, run } from "./process.ts";

/** These builds hand the wasm over themselves, and Vite would inline it a second time. */
const withoutWasmAddress = (): Plugin => ({
  name: "proflens-without-wasm-address",
  enforce: "pre",
  transform(code, id) {
    if (!id.endsWith("wasm/core.js")) return;
    return code
      .replace('new URL("core.wasm",import.meta.url).href', '""')
      .replaceAll("import.meta.url", '""');
  },
});

/** A classic script is decoded in its page's encoding, which need not be UTF-8. */
const asAscii = (): Plugin => ({
  name: "proflens-as-ascii",
  generateBundle(_options, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== "chunk") continue;
      chunk.code = chunk.code.replace(
        /[\u0080-\uffff]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
      );
    }
  },
});

export function bundle(host: "embedded" | "node", outDir: string, lib: LibraryOptions) {
  return build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    plugins: [withoutWasmAddress(), asAscii()],
    resolve: { conditions: [`proflens-${host}`, ...defaultClientConditions] },
    worker: { format: "iife", plugins: () => [withoutWasmAddress()] },
    build: {
      lib,
      outDir,
      emptyOutDir: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 4000,
    },
  });
}

const [index, element] = ["web/api/index.ts", "web/embed/element.tsx"];

export async function buildBrowserLibrary(): Promise<void> {
  announce("Bundling the library for browsers");
  rmSync("dist/lib/browser", { recursive: true, force: true });
  await bundle("embedded", "dist/lib/browser", { entry: { index, element }, formats: ["es"] });
  await bundle("embedded", "dist/lib/browser", {
    entry: element,
    formats: ["iife"],
    name: "proflens",
    fileName: () => "proflens-viewer.js",
  });
}

export async function buildLibrary(): Promise<void> {
  rmSync("dist/lib", { recursive: true, force: true });
  await buildBrowserLibrary();
  announce("Bundling the library for Node, and its types");
  await bundle("node", "dist/lib/node", { entry: { index }, formats: ["es"] });
  run("tsc", ["-p", "tsconfig.types.json"]);
  cpSync(SCHEMA, "dist/lib/schema.json");
}

/** The site offers the same for a script tag or an import. */
export function copyLibraryToSite(): void {
  cpSync("dist/lib/browser", "dist/site/lib", { recursive: true });
  cpSync(SCHEMA, "dist/site/schema.json");
}
