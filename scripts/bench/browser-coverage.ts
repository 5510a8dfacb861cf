// Coverage in the page, beside native llvm-cov.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { best, inChromium, inTurns, seconds, secondsOf, Table } from "./timing.ts";

const ROUNDS = 5;
const SLOWEST_FRAME = 0.05;

/** A report with 10,000 files in one folder. The first has 50,000 lines, each with a branch. */
function longReport(): string {
  const numbers = Array.from({ length: 50_000 }, (_, index) => index + 1);
  const lines = numbers.map((line) => ({ first: line, last: line, count: `${line % 7}` }));
  const long = {
    path: "a.c",
    lines,
    branches: numbers.map((line) => ({
      line,
      column: 17,
      end_line: line,
      end_column: 22,
      true: `${line % 7}`,
      false: "0",
    })),
    text: numbers
      .map((line) => `int g() { while (x > 0) f("text", ${line}); } // Comment.\n`)
      .join(""),
  };
  const others = numbers
    .slice(1, 10_000)
    .map((line) => ({ path: `f${line}.c`, lines: lines.slice(0, 1 + (line % 9)) }));
  return JSON.stringify({ schema: 1, document: "coverage", files: [long, ...others] });
}

/** Prints its table, and tells whether the page was prompt. `big` is the folder of that workload. */
export async function benchmarkCoverageInBrowser(llvmCov: string, big: string): Promise<boolean> {
  const scratch = mkdtempSync(join(tmpdir(), "proflens-"));
  const table = new Table();
  const programs = readdirSync(join(big, "bin")).map((name) => `-object=${join(big, "bin", name)}`);
  try {
    await inChromium(async (site) => {
      const runs = await inTurns(ROUNDS, {
        theirs: () =>
          secondsOf(llvmCov, ["report", `-instr-profile=${big}/all.profdata`, ...programs]),
        ours: () => site.coverage([join(big, "bin"), join(big, "raw")]),
      });
      const [theirs, ours] = [best(runs.theirs), best(runs.ours)];
      table.start("Coverage", "The page", "llvm-cov report", "times faster");
      const ratio = `${(theirs / ours).toFixed(1)} (goal 1)`;
      table.row(
        true,
        "`big`, from the drop to the overview",
        seconds(ours),
        seconds(theirs),
        ratio,
      );

      writeFileSync(join(scratch, "long.json"), longReport());
      const { files, source } = await site.scrollCoverage(join(scratch, "long.json"));
      for (const [what, frame] of [
        ["10,000 files", files],
        ["50,000 lines", source],
      ] as const)
        table.row(
          frame <= SLOWEST_FRAME,
          `The slowest of 120 frames of scrolling ${what}`,
          seconds(frame),
        );
    });
  } finally {
    rmSync(scratch, { recursive: true });
  }
  return table.finish();
}
