// The page in Chromium, and native threads, beside llvm-profdata. All times are by the clock.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NATIVE_CLI } from "../setup/products.ts";
import { barChart, type Group } from "./chart.ts";
import type { SitePage } from "./page.ts";
import { best, inChromium, inTurns, median, seconds, secondsOf, Table } from "./timing.ts";

const TIMES_FASTER: Record<string, number> = { ci: 7.5, pgo: 4.5, mixed: 1.95, huge: 2.3 };
const MOST_TIMES_READING = 2;
const ROUNDS = 5;
const THREAD_ROUNDS = 25;
const SERIES = ["llvm-profdata", "The page", "Reading alone"];
const CHART = "build/benchmark.svg";

async function merges(
  site: SitePage,
  peer: string,
  workloads: string,
  output: string,
  table: Table,
) {
  table.start("Workload", ...SERIES, "times faster", "times the reading", "Longest task");
  const groups: Group[] = [];
  for (const name of [...Object.keys(TIMES_FASTER), "tiny"]) {
    const folder = join(workloads, name);
    let longestTask = 0;
    const runs = await inTurns(ROUNDS, {
      // This goes first, and so brings the files into the page cache for all.
      reading: () => site.readOnly(folder),
      theirs: () => secondsOf(peer, ["merge", "-j", "1", folder, "-o", output]),
      async ours() {
        const run = await site.merge(folder);
        longestTask = Math.max(longestTask, run.longestTask);
        return run.seconds;
      },
    });
    const [theirs, ours, reading] = [best(runs.theirs), best(runs.ours), best(runs.reading)];
    const goal = TIMES_FASTER[name];
    const times = [theirs, ours, reading];
    table.row(
      longestTask <= 0.1,
      name,
      ...times.map(seconds),
      goal ? `${(theirs / ours).toFixed(1)} (goal ${goal})` : "",
      goal ? "" : `${(ours / reading).toFixed(1)} (goal ${MOST_TIMES_READING})`,
      seconds(longestTask),
    );
    groups.push({ name, seconds: times });
  }
  writeFileSync(CHART, barChart(SERIES, groups));
}

async function checks(site: SitePage, folder: string, table: Table) {
  const runs = await inTurns(ROUNDS, {
    check: () => site.check(folder),
    merge: async () => (await site.merge(folder)).seconds,
  });
  const [check, merge] = [best(runs.check), best(runs.merge)];
  table.start("Workload", "The page's checks", "Its merge", "times as long");
  table.row(true, "ci", seconds(check), seconds(merge), `${(check / merge).toFixed(1)} (goal 3)`);
}

async function millionFunctions(site: SitePage, peer: string, folder: string, table: Table) {
  const file = join(folder, readdirSync(folder)[0] as string);
  const show = best((await inTurns(ROUNDS, { show: () => secondsOf(peer, ["show", file]) })).show);
  const { firstRows, times, slowestFrame, longestTask } = await site.browse(folder);
  const besideShow = (time: number) => `${(time / show).toFixed(2)} (goal 1)`;
  table.start(
    "With a million functions",
    "Done after",
    "Done or progress shown after",
    "times as long as `show`",
  );
  table.row(true, "`llvm-profdata show`", seconds(show));
  table.row(true, "From the drop to the first rows", seconds(firstRows), "", besideShow(firstRows));
  for (const [action, [answered, felt]] of Object.entries(times)) {
    const ratio = action.startsWith("First") ? besideShow(answered) : "";
    table.row(felt <= 0.2, action, seconds(answered), seconds(felt), ratio);
  }
  const cancel = Math.max(...(await inTurns(ROUNDS, { all: () => site.cancel(folder) })).all);
  table.row(
    cancel <= 0.2,
    `Cancel a running merge, the slowest of ${ROUNDS}`,
    seconds(cancel),
    seconds(cancel),
  );
  table.row(
    slowestFrame <= 0.05,
    "The slowest of 120 frames of scrolling",
    seconds(slowestFrame),
    "",
  );
  table.row(longestTask <= 0.1, "The longest task on the main thread", seconds(longestTask), "");
}

async function threads(workloads: string, output: string, table: Table) {
  table.start("Workload", "One thread", "Two threads", "times faster");
  for (const name of ["ci", "pgo"]) {
    const time = (count: number) => {
      rmSync(output, { force: true });
      return secondsOf(NATIVE_CLI, ["merge", `-j${count}`, join(workloads, name), "-o", output]);
    };
    const runs = await inTurns(THREAD_ROUNDS, { one: () => time(1), two: () => time(2) });
    // The best of so many short runs would be a stroke of luck with fresh memory.
    const [one, two] = [median(runs.one), median(runs.two)];
    table.row(true, name, seconds(one), seconds(two), `${(one / two).toFixed(2)} (goal 1.5)`);
  }
}

/** Prints its tables, and tells whether the page was prompt. The workloads must have been written. */
export async function benchmarkBrowser(peer: string, workloads: string): Promise<boolean> {
  const scratch = mkdtempSync(join(tmpdir(), "proflens-"));
  const output = join(scratch, "merged");
  const table = new Table();
  try {
    // Before the browser starts, since two threads need both cores.
    await threads(workloads, output, table);
    await inChromium(async (site) => {
      await merges(site, peer, workloads, output, table);
      await checks(site, join(workloads, "ci"), table);
      await millionFunctions(site, peer, join(workloads, "huge"), table);
    });
  } finally {
    rmSync(scratch, { recursive: true });
  }
  return table.finish();
}
