import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { execute } from "../conformance/suite.ts";
import { NATIVE_CLI } from "../setup/products.ts";

export interface Finding {
  reason: string;
  severity: string;
  message: string;
  advice: string[];
}

/** Every diagnostic of a merge that must succeed. */
export async function mergeFindings(args: string[], output: string): Promise<Finding[]> {
  const report = `${output}.json`;
  const outcome = await execute(NATIVE_CLI, ["merge", ...args, "-o", output, "--report", report]);
  assert.equal(outcome.status, 0, outcome.stderr);
  return JSON.parse(await readFile(report, "utf8")).diagnostics;
}

/** Returns the reasons of the merge's warnings. */
export async function merge(args: string[], output: string): Promise<string[]> {
  const findings = await mergeFindings(args, output);
  return findings.filter(({ severity }) => severity !== "note").map(({ reason }) => reason);
}

export async function checkStrictly(path: string): Promise<{ status: number; text: string }> {
  const { status, stdout } = await execute(NATIVE_CLI, ["check", "--strict", path]);
  return { status, text: stdout.toString() };
}
