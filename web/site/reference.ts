// Runs at build time: the core's catalogue and its table of releases, as pages of Markdown.
import type { CodeReference as Code, Reference, Releases } from "../engine/types.ts";
import type { Chapter } from "./manual.ts";

/** Of Markdown, the catalogue's text has only code spans. */
const prose = (text: string) =>
  text.replace(/`[^`]*`|([<>*_|[\]\\])/g, (all, mark) => (mark ? `\\${mark}` : all));

const table = (heading: string[], rows: unknown[][]) =>
  [heading, heading.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");

const llvmNamesOf = ({ messages }: Code) =>
  [...new Set(messages.map(({ llvm_error }) => llvm_error))]
    .filter(Boolean)
    .map((name) => `\`${name}\``)
    .join(", ");

function codePage(entry: Code): Chapter {
  const { code, title, explanation, manual, messages } = entry;
  const parts = [
    `# \`${code}\``,
    `**${prose(title)}.**`,
    ...explanation.map(prose),
    llvmNamesOf(entry) && `LLVM's tools report such a file as ${llvmNamesOf(entry)}.`,
    `[Open your file](../index.html) to see which case it is${manual ? `, or read on in [the manual](../manual/${manual}.md)` : ""}.`,
    "## Messages",
    ...messages.flatMap(({ reason, severity, message, advice }) => [
      `### ${reason}`,
      `> ${severity}: ${prose(message)}`,
      advice.map((line) => `- ${prose(line)}`).join("\n"),
    ]),
  ];
  return { name: code, markdown: parts.filter(Boolean).join("\n\n") };
}

/** The index first. */
export function errorPages({ codes }: Reference): Chapter[] {
  const sorted = codes.toSorted((a, b) => a.code.localeCompare(b.code));
  const rows = sorted.map((entry) => [
    `[\`${entry.code}\`](${entry.code}.md)`,
    prose(entry.title),
    llvmNamesOf(entry),
  ]);
  const markdown = `# Error index\n\nEach code keeps its name and its address in every release.\n\n${table(["Code", "Meaning", "LLVM's name"], rows)}`;
  return [{ name: "index", markdown }, ...sorted.map(codePage)];
}

export function releasesPage({ releases, versions }: Reference): Chapter {
  const list = (ranges: Releases["read_by"]) =>
    ranges.map((range) => `${range.toolchain} ${range.releases}`).join("; ");
  const byVersion = (format: "raw" | "indexed") =>
    table(
      ["Version", "Written by", "Read by"],
      versions[format]
        .toReversed()
        .map((row) => [row.version, list(row.written_by), list(row.read_by)]),
    );
  const parts = [
    "# Compatibility table",
    "[Compatibility](compatibility.md) has the rules, and what to do about a mismatch.",
    "## By release",
    table(
      ["LLVM", "Raw version", "Indexed version", "Rust"],
      releases.toReversed().map(({ llvm, raw, indexed, rust }) => [llvm, raw, indexed, rust]),
    ),
    "## Raw versions",
    byVersion("raw"),
    "## Indexed versions",
    byVersion("indexed"),
  ];
  return { name: "releases", markdown: parts.join("\n\n") };
}
