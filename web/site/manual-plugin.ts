import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Plugin } from "vite";
import { contents, renderChapter } from "./manual.ts";

/** Adds manual/NAME.html for each NAME.md of `folder`, with its pictures and an index. */
export function manualPlugin(folder: string): Plugin {
  return {
    name: "proflens-manual",
    enforce: "post",
    generateBundle(_options, bundle) {
      const emit = (name: string, source: string | Uint8Array) =>
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      const stylesheet = Object.keys(bundle).find((name) => name.endsWith(".css"));
      if (!stylesheet) return this.error("the site has no stylesheet for the manual to share");

      const files = readdirSync(folder).sort();
      const read = (file: string) => readFileSync(join(folder, file));
      const chapters = files
        .filter((file) => file.endsWith(".md"))
        .map((file) => ({ name: parse(file).name, markdown: read(file).toString() }));
      for (const chapter of [contents(chapters), ...chapters]) {
        emit(`${chapter.name}.html`, renderChapter(chapter, chapters, stylesheet));
      }
      for (const file of files.filter((file) => /\.(png|svg)$/.test(file))) emit(file, read(file));
    },
  };
}
