import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { manualPlugin } from "./web/site/manual-plugin.ts";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path("web/site"),
  base: "./",
  // A missing file must be a 404, as on a static host, and not the landing page.
  appType: "mpa",
  publicDir: path("public"),
  plugins: [manualPlugin(path("docs"))],
  worker: { format: "es" },
  build: {
    outDir: path("dist/site"),
    emptyOutDir: true,
    modulePreload: false,
    rolldownOptions: {
      input: ["index", "where", "embed"].map((page) => path(`web/site/${page}.html`)),
    },
  },
});
