// Builds the viewer as one HTML file, and the server with which `proflens view` shows it.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "vite";
import { bundle } from "./library.ts";
import { announce } from "./process.ts";

export const STANDALONE_VIEWER = "dist/node/viewer.html";
const PARTS = "build/standalone";

const read = (path: string) => readFileSync(path, "utf8");
const hashOf = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function pageWith(code: string, styles: string): string {
  // HTML would end the script at these, or replace them. In the code they are only in quoted text.
  const script = code.replace(/<(?=!--|\/?script)/gi, "\\x3c").replaceAll("\0", "\\x00");
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    `style-src ${hashOf(styles)}`,
    "worker-src blob:",
    "connect-src 'self'",
    "img-src data:",
  ];
  const icon = `data:image/svg+xml,${encodeURIComponent(read("public/icon.svg"))}`;
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
    `<link rel="icon" href="${icon}">`,
    `<style>${styles}</style>`,
    // The file is passed around alone, so it carries its licences.
    `<script type="text/plain" id="licences">\n${read("LICENSE")}\n${read("docs/notices.md")}</script>`,
  ];
  return read("web/standalone/page.html")
    .replace("<!-- script -->", () => `<script>${script}</script>`)
    .replace("<!-- head -->", () => head.join("\n"));
}

export async function buildStandalone(): Promise<void> {
  announce("Bundling the viewer as one file, and its server");
  await bundle("embedded", PARTS, {
    entry: "web/standalone/main.ts",
    formats: ["iife"],
    name: "proflens",
    fileName: () => "main.js",
    cssFileName: "main",
  });
  writeFileSync(STANDALONE_VIEWER, pageWith(read(`${PARTS}/main.js`), read(`${PARTS}/main.css`)));
  await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    ssr: { noExternal: true },
    build: { ssr: "web/server/view.ts", outDir: "dist/node", emptyOutDir: false },
  });
}
