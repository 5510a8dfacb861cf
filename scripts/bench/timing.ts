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

/** All that the run has printed, to be held against the published figures. */
export const printed: string[] = [];

export function print(line: string): void {
  printed.push(line);
  console.log(line);
}

export class Table {
  readonly #sluggish: string[] = [];

  start(...heading: string[]): void {
    print(`\n| ${heading.join(" | ")} |\n${"|---".repeat(heading.length)}|`);
  }

  /** `isPrompt` is whether the page answered, or drew, within what a user does not notice. */
  row(isPrompt: boolean, ...cells: string[]): void {
    print(`| ${cells.join(" | ")} |`);
    if (!isPrompt) this.#sluggish.push(cells.join(", "));
  }

  /** Tells whether the page was always prompt. */
  finish(): boolean {
    if (this.#sluggish.length > 0) console.error(`\nNot prompt:\n${this.#sluggish.join("\n")}`);
    return this.#sluggish.length === 0;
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
