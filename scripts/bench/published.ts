// Holds the tables that a run prints against those of the benchmark's page.
import { marked, type Tokens } from "marked";

/** Ratios differ by up to half between machines and runs. */
const MOST_TIMES_WORSE = 1.7;
/** Any other column whose heading starts with "times" is better if it is lower. */
const HIGHER_IS_BETTER = /^times (faster|less)/;

interface Ratio {
  value: number;
  isHigherBetter: boolean;
}

/** By the table's headings, the row's cells before its first figure, and the column. */
function ratiosIn(markdown: string): Map<string, Ratio> {
  const tables = marked.lexer(markdown).filter((token) => token.type === "table") as Tokens.Table[];
  const ratios = new Map<string, Ratio>();
  for (const { header, rows } of tables) {
    const headings = header.map(({ text }) => text);
    for (const cells of rows.map((row) => row.map(({ text }) => text))) {
      const firstFigure = cells.findIndex((cell) => /^\d+\.\d/.test(cell));
      const row = `${headings.slice(0, 3).join(" | ")}: ${cells.slice(0, firstFigure).join(", ")}`;
      for (const [column, heading] of headings.entries()) {
        const value = Number.parseFloat(cells[column] ?? "");
        if (!heading.startsWith("times ") || Number.isNaN(value)) continue;
        const isHigherBetter = HIGHER_IS_BETTER.test(heading);
        ratios.set(`${row}: ${heading} (column ${column + 1})`, { value, isHigherBetter });
      }
    }
  }
  return ratios;
}

/** A line for each ratio that is well worse than the published one, or has none. */
export function setbacks(printed: string, page: string): string[] {
  const published = ratiosIn(page);
  return [...ratiosIn(printed)].flatMap(([name, { value, isHigherBetter }]) => {
    const known = published.get(name)?.value;
    if (known === undefined) return `${name} is not published`;
    const timesWorse = isHigherBetter ? known / value : value / known;
    return timesWorse > MOST_TIMES_WORSE ? `${name} is ${value}, and ${known} is published` : [];
  });
}
