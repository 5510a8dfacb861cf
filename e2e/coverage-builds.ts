// The two small projects of fixtures/coverage, as their builds left them.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { NATIVE_CLI } from "../scripts/setup/products.ts";
import type { TestFile } from "./files.ts";

const ARCHIVES = {
  parcel: "public/samples/coverage.tar.gz",
  tally: "e2e/fixtures/coverage/tally.tar.gz",
};
type Project = keyof typeof ARCHIVES;

export const fileAt = (path: string): TestFile => ({
  name: basename(path),
  bytes: readFileSync(path),
});
export const archiveOf = (project: Project) => fileAt(ARCHIVES[project]);

/** Gives the project's folder. */
export function unpacked(project: Project, folder: string): string {
  const home = join(folder, "projects");
  mkdirSync(home, { recursive: true });
  // Chromium does not notice that a file changes if its date is the archive's, which is 0.
  execFileSync("tar", ["--touch", "-xzf", ARCHIVES[project], "-C", home]);
  return join(home, project);
}

/** Puts a hole of this size before all that a 64-bit ELF file's header points to. */
export function moveSectionsTo(distance: bigint, path: string): void {
  const [TABLE_OFFSET, TABLE_LENGTH, SECTION_OFFSET, SECTION_BYTES] = [40, 60, 24, 64];
  const elf = readFileSync(path);
  const move = (at: number) => elf.writeBigUInt64LE(elf.readBigUInt64LE(at) + distance, at);
  const table = Number(elf.readBigUInt64LE(TABLE_OFFSET));
  for (let index = 1; index < elf.readUInt16LE(TABLE_LENGTH); index++)
    move(table + index * SECTION_BYTES + SECTION_OFFSET);
  move(TABLE_OFFSET);
  writeFileSync(path, elf);
  truncateSync(path, Number(distance));
  appendFileSync(path, elf);
}

export const commandGives = (...args: string[]) =>
  execFileSync(NATIVE_CLI, ["coverage", ...args], { encoding: "utf8", stdio: "pipe" });

/** For each project, the first branch of a file that went one way. */
export const MISSED_BRANCHES = [
  { project: "parcel", file: "main.cc", line: 8, condition: "argc != 2", lack: "never true" },
  { project: "tally", file: "main.rs", line: 7, condition: "text.len() > 100", lack: "never true" },
] as const;

export const PATCH: TestFile = {
  name: "change.diff",
  bytes: Buffer.from(`--- a/src/rates.cc
+++ b/src/rates.cc
@@ -8,0 +9,4 @@
+    case Zone::National:
+      return 490;
+    case Zone::Abroad:
+      return 1490;
`),
};
