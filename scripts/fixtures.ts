import { readdirSync } from "node:fs";
import { join } from "node:path";

export const fixturesIn = (folder: string) =>
  readdirSync(join("e2e/fixtures", folder))
    .sort()
    .map((file) => join("e2e/fixtures", folder, file));

/** The project's own whole instrumentation profiles. */
export function fixtureProfiles(): string[] {
  return ["e2e/cli/fixtures", "e2e/fixtures"].flatMap((folder) =>
    readdirSync(folder)
      .sort()
      .filter((file) => /\.prof(raw|data|text)$/.test(file))
      .map((file) => join(folder, file)),
  );
}
