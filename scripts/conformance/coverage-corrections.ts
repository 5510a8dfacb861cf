// The right answers for the two cases whose oracles record wrong numbers.
import assert from "node:assert/strict";
import { join } from "node:path";
import { ensureLlvmCov, ensureLlvmProfdata } from "../setup/llvm.ts";
import { execute, inScratchFolder } from "./suite.ts";

/** `own` gives the path of one of the case's files. */
type Correction = (file: string, text: string, own: (file: string) => string) => Promise<string>;

/**
 * Two regions, and a side of two branches, come to 1 - 3. They did not run, and nor did lines 12,
 * 13 and 16. Line 11 begins in the arm that ran three times.
 */
const withoutNegatives: Correction = async (_, text) =>
  text
    .replace("DA:11,18446744073709551614", "DA:11,3")
    .replace("11|  18.4E|", "11|      3|")
    .replaceAll("  18.4E|", "      0|")
    .replace(/18\.4E|18446744073709551614|9223372036854775807|4294967294/g, "0")
    .replace("BRH:4\nLF:17\nLH:17", "BRH:2\nLF:17\nLH:14")
    .replaceAll('4,"notcovered":0,"percent":100', '2,"notcovered":2,"percent":50')
    .replaceAll('9,"notcovered":0,"percent":100', '7,"notcovered":2,"percent":77.777777777777786')
    .replaceAll('17,"percent":100', '14,"percent":82.35294117647058')
    .replace(/( 9 +)0 {3}100\.00%/g, "$12    77.78%")
    .replace(/( 17 +)0 {3}100\.00%/g, "$13    82.35%")
    .replace(/( 4 +)0 {3}100\.00%/g, "$12    50.00%");

/** The profile is one run with a weight of 2^32, and llvm-cov is right about the run itself. */
const withWholeBranchCounts: Correction = async (file, text, own) => {
  if (!file.endsWith(".lcov")) return text;
  const unweighted = await inScratchFolder(async (folder) => {
    const profile = join(folder, "a.profdata");
    await execute(ensureLlvmProfdata(), ["merge", own("a.profraw"), "-o", profile]);
    const args = ["export", "-format=lcov", own("main.elf"), `-instr-profile=${profile}`];
    return (await execute(ensureLlvmCov(), args)).stdout.toString();
  });
  const branches = (unweighted.match(/^BRDA:.*/gm) ?? []).map((line) =>
    line.replace(/\d+$/, (count) => String(BigInt(count) << 32n)),
  );
  return text.replace(/^BRDA:.*/gm, () => branches.shift() ?? assert.fail("too few branches"));
};

export const CORRECTIONS: Record<string, Correction> = {
  "clang-22/negative": withoutNegatives,
  "clang-22/large-counts": withWholeBranchCounts,
};
