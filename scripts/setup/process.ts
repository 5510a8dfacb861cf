import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A failure that its message explains in full, so it is printed without a stack. */
export class ScriptError extends Error {}

/** Says which step is starting, set off from the output of the tools. */
export const announce = (step: string) => console.log(`==> ${step}`);

export function succeeds(command: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(command, args, { stdio: "inherit", ...options }).status === 0;
}

export function run(command: string, args: string[], options: SpawnSyncOptions = {}): void {
  if (!succeeds(command, args, options)) {
    throw new ScriptError(`this command failed: ${[command, ...args].join(" ").slice(0, 400)}`);
  }
}

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
