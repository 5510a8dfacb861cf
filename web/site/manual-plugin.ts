import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Plugin } from "vite";
import { contents, renderChapter } from "./manual.ts";
import { errorPages, loadReference, releasesPage } from "./reference.ts";

/** Adds manual/NAME.html for each NAME.md of `folder`, with its pictures, and errors/CODE.html. */
export function manualPlugin(folder: string): Plugin {
  return {
    name: "proflens-manual",
    enforce: "post",
    async generateBundle(_options, bundle) {
      const emit = (fileName: string, source: string | Uint8Array) =>
        this.emitFile({ type: "asset", fileName, source });
      const stylesheet = Object.keys(bundle).find((name) => name.endsWith(".css"));
      if (!stylesheet) return this.error("the site has no stylesheet for the manual to share");

      const reference = await loadReference();
      const files = readdirSync(folder).sort();
      const read = (file: string) => readFileSync(join(folder, file));
      const chapters = files
        .filter((file) => file.endsWith(".md"))
        .map((file) => ({ name: parse(file).name, markdown: read(file).toString() }))
        .flatMap((chapter) =>
          chapter.name === "compatibility" ? [chapter, releasesPage(reference)] : chapter,
        );
      for (const chapter of [contents(chapters), ...chapters]) {
        emit(`manual/${chapter.name}.html`, renderChapter(chapter, chapters, stylesheet));
      }
      for (const file of files.filter((file) => /\.(png|svg)$/.test(file)))
        emit(`manual/${file}`, read(file));
      const errors = errorPages(reference);
      for (const page of errors)
        emit(`errors/${page.name}.html`, renderChapter(page, errors, stylesheet));
    },
  };
}
