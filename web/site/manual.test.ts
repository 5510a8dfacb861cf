import { expect, test } from "vitest";
import { renderChapter } from "./manual.ts";

const render = (markdown: string) => renderChapter({ name: "a", markdown }, [], "site.css");

test("links between chapters lead to their pages, and others are left alone", () => {
  const html = render("[a](cli.md#merge) [b](https://llvm.org/x.md) [c](../README.md)");
  expect(html).toContain('<a href="cli.html#merge">a</a> <a href="https://llvm.org/x.md">b</a> c<');
});

test("headings get the anchors that GitHub gives them", () => {
  expect(render("## The `show` command, in full")).toContain('id="the-show-command-in-full"');
});

test("the first heading is the title, as text", () => {
  expect(render("# `<proflens-viewer>`")).toContain("<title>&#60;proflens-viewer&#62; · proflens");
});
