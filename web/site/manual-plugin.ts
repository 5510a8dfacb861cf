import { readdirSync, readFileSync } from "node:fs";
import { extname, join, parse } from "node:path";
import type { Plugin } from "vite";
import type { Reference } from "../engine/types.ts";
import { contents, renderChapter } from "./manual.ts";
import { errorPages, releasesPage } from "./reference.ts";

/** The build has the core write it. */
const REFERENCE = new URL("../../build/wasm/reference.json", import.meta.url);

const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

/** By their paths from the root of the site. */
function manualFiles(folder: string, stylesheet: string) {
  const made = new Map<string, string | Uint8Array>();
  const reference: Reference = JSON.parse(readFileSync(REFERENCE, "utf8"));
  const isGuide = (file: string) => Number(file.startsWith("guide-"));
  const files = readdirSync(folder)
    .sort()
    .sort((a, b) => isGuide(b) - isGuide(a));
  const read = (file: string) => readFileSync(join(folder, file));
  const chapters = files
    .filter((file) => file.endsWith(".md"))
    .map((file) => ({ name: parse(file).name, markdown: read(file).toString() }))
    .flatMap((chapter) =>
      chapter.name === "compatibility" ? [chapter, releasesPage(reference)] : chapter,
    );
  for (const chapter of [contents(chapters), ...chapters]) {
    made.set(`manual/${chapter.name}.html`, renderChapter(chapter, chapters, stylesheet));
  }
  for (const file of files.filter((file) => /\.(png|svg)$/.test(file)))
    made.set(`manual/${file}`, read(file));
  const errors = errorPages(reference);
  for (const page of errors)
    made.set(`errors/${page.name}.html`, renderChapter(page, errors, stylesheet));
  return made;
}

/** Adds manual/NAME.html for each NAME.md of `folder`, with its pictures, and errors/CODE.html. */
export function manualPlugin(folder: string): Plugin {
  return {
    name: "proflens-manual",
    enforce: "post",
    generateBundle(_options, bundle) {
      const stylesheet = Object.keys(bundle).find((name) => name.endsWith(".css"));
      if (!stylesheet) return this.error("the site has no stylesheet for the manual to share");
      for (const [fileName, source] of manualFiles(folder, stylesheet)) {
        this.emitFile({ type: "asset", fileName, source });
      }
    },
    configureServer(server) {
      server.middlewares.use((request, response, next) => {
        const path = request.url?.match(/^\/((manual|errors)\/[^?]+)/)?.[1];
        if (!path) return next();
        const file = manualFiles(folder, "site.css").get(path);
        if (!file) return next();
        response.writeHead(200, { "Content-Type": MEDIA_TYPES[extname(path)] }).end(file);
      });
    },
  };
}
