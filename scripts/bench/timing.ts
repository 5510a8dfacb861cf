// Timing by the clock, for the parts of the benchmark that drive a browser.
import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { ensureChromium, findChromium } from "../setup/browser.ts";
import { SitePage } from "./page.ts";

export function secondsOf(program: string, args: string[]): number {
  const start = performance.now();
  execFileSync(program, args, { stdio: "ignore" });
  return (performance.now() - start) / 1000;
}

/** Each measure's results. They take turns, so that a slow spell of the machine falls on all. */
export async function inTurns<Name extends string>(
  rounds: number,
  measures: Record<Name, () => number | Promise<number>>,
): Promise<Record<Name, number[]>> {
  const names = Object.keys(measures) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    for (const name of names) results[name]?.push(await measures[name]());
  }
  return results as Record<Name, number[]>;
}

export const best = (values: number[]) => Math.min(...values);
export const median = (values: number[]) =>
  values.sort((a, b) => a - b)[values.length >> 1] as number;

export const seconds = (value: number) => `${value.toFixed(2)} s`;

export class Table {
  readonly missed: string[] = [];

  start(...heading: string[]): void {
    console.log(`\n| ${heading.join(" | ")} |\n${"|---".repeat(heading.length)}|`);
  }

  row(isMet: boolean, ...cells: string[]): void {
    console.log(`| ${cells.join(" | ")} |`);
    if (!isMet) this.missed.push(cells.join(", "));
  }

  /** Tells whether all goals are met. */
  finish(): boolean {
    if (this.missed.length > 0) console.error(`\nGoals missed:\n${this.missed.join("\n")}`);
    return this.missed.length === 0;
  }
}

export async function inChromium(measure: (site: SitePage) => Promise<void>) {
  ensureChromium();
  const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    await measure(new SitePage(browser, server.resolvedUrls?.local[0] as string));
  } finally {
    await browser.close();
    await server.close();
  }
}
