// The core's `where`. An answer takes no time to speak of, so it needs no worker.
import { Core } from "../../engine/core.ts";
import { compile } from "../../engine/hosts/site.ts";
import type { ModelledRelease, WhereDocument, WhereQuestion } from "../../engine/types.ts";

export type Question = WhereQuestion;
export type Answer = WhereDocument;

export interface Locator {
  /** The newest first. */
  releases: ModelledRelease[];
  answer(question: Question): Answer;
}

export async function loadLocator(): Promise<Locator> {
  const core = await Core.start(await compile());
  return {
    releases: core.ask("whereReleases", {}),
    answer: (question) => core.ask("where", question),
  };
}
