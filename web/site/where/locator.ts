// The core's `where`. An answer takes no time to speak of, so it needs no worker.
import createCore, { type MainModule } from "#where";
import type { Diagnostic } from "../../engine/types.ts";

export type Question = Parameters<MainModule["where"]>[0];

export interface Answer {
  path: string | null;
  relative: boolean;
  placeholders: { text: string; meaning: string }[];
  settings: { text: string; status: "used" | "ignored" | "rejected"; why: string }[];
  diagnostics: Diagnostic[];
}

export interface Locator {
  /** The newest first. */
  releases: { llvm: string; label: string }[];
  answer(question: Question): Answer;
}

export async function loadLocator(): Promise<Locator> {
  const core = await createCore();
  return {
    releases: JSON.parse(core.whereReleases()),
    answer: (question) => JSON.parse(core.where(question)),
  };
}
