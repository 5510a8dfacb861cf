// Follows each guide of the manual in an empty folder, as a reader would.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { marked } from "marked";
import { execute, inScratchFolder, type Suite } from "../conformance/suite.ts";
import { ensureClang, ensureRust } from "../setup/llvm.ts";
import { NATIVE_CLI } from "../setup/products.ts";

/**
 * A block of `sh` is run. Each line of a `text` block right after it must be in its output, and it
 * must fail if and only if those lines have an error. Any other block is a file, which its first
 * line names in a comment.
 */
async function follow(guide: string, folder: string): Promise<void> {
  const llvm = ensureClang();
  const env = {
    PATH: [resolve(dirname(NATIVE_CLI)), llvm, ensureRust(), process.env.PATH].join(delimiter),
    CARGO_HOME: join(folder, ".cargo"),
    CARGO_NET_OFFLINE: "true",
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER: join(llvm, "clang"),
  };
  const blocks = marked.lexer(guide).flatMap((token) => (token.type === "code" ? [token] : []));
  assert(
    blocks.some(({ lang }) => lang === "sh"),
    "the guide has no command",
  );
  for (const [index, { lang, text }] of blocks.entries()) {
    if (lang === "sh") {
      const next = blocks[index + 1];
      const shown: string = next?.lang === "text" ? next.text : "";
      const { status, stdout, stderr } = await execute("bash", ["--norc", "-ec", text], {
        cwd: folder,
        env,
      });
      const output = `${stdout}${stderr}`;
      assert.equal(status, shown.includes("error[") ? 1 : 0, `${text}\n${output}`);
      for (const line of shown.split("\n"))
        assert(output.includes(line), `${text}\ndid not print: ${line}\n${output}`);
    } else if (lang !== "text") {
      const name = /^\/\/ (\S+)\n/.exec(text)?.[1];
      assert(name, `this block names no file:\n${text}`);
      writeFileSync(join(folder, name), `${text}\n`);
    }
  }
}

export const guideSuite: Suite<unknown> = {
  name: "guides",
  cases: () =>
    readdirSync("docs")
      .filter((name) => name.startsWith("guide-"))
      .map((name) => ({
        name,
        check: () =>
          inScratchFolder((folder) => follow(readFileSync(join("docs", name), "utf8"), folder)),
      })),
};
