import { readdirSync } from "node:fs";
import { join } from "node:path";

/** The project's own whole profiles. */
export function fixtureProfiles(): string[] {
  return ["e2e/cli/fixtures", "e2e/fixtures"].flatMap((folder) =>
    readdirSync(folder)
      .sort()
      .filter((file) => /\.prof(raw|data|text)$/.test(file))
      .map((file) => join(folder, file)),
  );
}
