// Runs at build time: from the Markdown of docs/ to the pages of the manual.
import { Marked, Renderer } from "marked";

export interface Chapter {
  /** The file's name without `.md`. */
  name: string;
  markdown: string;
}

const escapeHtml = (text: string) =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const titleOf = ({ name, markdown }: Chapter) =>
  markdown.match(/^# (.+)/m)?.[1]?.replaceAll("`", "") ?? name;

/** As GitHub makes them, so that one link serves both the repository and the site. */
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

const marked = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link(link) {
      // Of the rest of the repository, only public/ is on the site.
      if (/^\.\.\/(?!public\/|manual\/|index\.html)/.test(link.href))
        return this.parser.parseInline(link.tokens);
      const href = link.href
        .replace("../public/", "../")
        .replace(/^([^:#]+)\.md(?=#|$)/, "$1.html");
      return Renderer.prototype.link.call(this, { ...link, href });
    },
    // Tables and code can scroll sideways, so the keyboard must reach them.
    table(table) {
      return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, table)}</div>`;
    },
    code(code) {
      return Renderer.prototype.code.call(this, code).replace("<pre>", '<pre tabindex="0">');
    },
  },
});

export function contents(chapters: Chapter[]): Chapter {
  const links = chapters.map((chapter) => `- [${titleOf(chapter)}](${chapter.name}.md)`);
  return { name: "index", markdown: ["# Manual", ...links].join("\n") };
}

/** `stylesheet` is a path from the root of the site. */
export function renderChapter(chapter: Chapter, all: Chapter[], stylesheet: string): string {
  const links = all.map((other) => {
    const current = other === chapter ? ' aria-current="page"' : "";
    return `<a href="${other.name}.html"${current}>${escapeHtml(titleOf(other))}</a>`;
  });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(titleOf(chapter))} · proflens</title>
<link rel="icon" href="../icon.svg" type="image/svg+xml">
<link rel="stylesheet" href="../${stylesheet}">
</head>
<body>
<header class="masthead">
<a class="brand" href="../"><img src="../icon.svg" alt="" width="26" height="26">proflens</a>
<a href="../where.html">Where did my profile go?</a>
<a href="../errors/index.html">Error index</a>
<a href="../manual/index.html">Manual</a>
<a href="../">Open a profile</a>
</header>
<div class="manual">
<main>${marked.parse(chapter.markdown, { async: false })}</main>
<nav aria-label="Pages">${links.join("")}</nav>
</div>
</body>
</html>
`;
}
