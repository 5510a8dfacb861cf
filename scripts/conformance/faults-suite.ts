// Bad files with known causes: each must get its code, its place and its facts, and salvage must
// give back what is whole. Both builds are run as a user runs them.
import assert from "node:assert/strict";
import { NATIVE_CLI, NODE_CLI } from "../setup/products.ts";
import type { Corpus } from "./corpus.ts";
import { expectedCode, type Fault } from "./fault-cases.ts";
import { parseOracleText } from "./oracle-text.ts";
import { type Case, execute, type Suite } from "./suite.ts";

interface Finding {
  code: string;
  reason: string;
  severity: string;
  message: string;
  section?: string;
  offset?: number;
  line?: number;
  facts: Record<string, unknown>;
}

interface Report {
  files: { version: number | null; diagnostics: Finding[] }[];
  diagnostics: Finding[];
}

async function check(program: string, args: string[]) {
  const { status, stdout } = await execute(program, ["check", "--json", ...args]);
  const report: Report = JSON.parse(stdout.toString());
  const findings = [...report.files.flatMap((file) => file.diagnostics), ...report.diagnostics];
  assert.equal(status, findings.some(({ severity }) => severity === "error") ? 1 : 0);
  return { report, findings };
}

const isAlarm = ({ severity }: Finding) => severity !== "note";
const messages = (findings: Finding[]) => findings.map(({ message }) => message).join("\n");

/** Facts that the manifest and the report name alike. */
const SHARED_FACTS = [
  ...["tool_reads", "header_version", "header_records", "bytes_inserted", "replacements", "lines"],
  ...["gcov_version", "format", "title", "function", "text", "block", "mode"],
  ...["build_id", "second_header"],
];

function assertEvidence({ cause, facts }: Fault, found: Finding[], version: number | null): void {
  const [first] = found;
  assert(first);
  if (facts.version !== undefined) assert.equal(version, facts.version);
  if (facts.line !== undefined) assert.equal(first.line, facts.line);
  // Which line feeds lost their carriage return cannot be told.
  if (facts.section !== undefined && cause !== "crlf-to-lf")
    assert.equal(first.section, facts.section);
  if (cause.startsWith("truncated")) assert.equal(first.offset, facts.offset);
  if (facts.first_foreign_record !== undefined)
    assert.equal(first.offset, facts.first_foreign_record);
  for (const name of SHARED_FACTS) {
    if (name in facts) assert.equal(first.facts[name], facts[name], name);
  }
  const named = found.map((finding) => finding.facts.function);
  for (const entry of facts.mismatched ?? facts.overflowed ?? []) {
    assert(named.includes(entry.function), `${entry.function} is not named`);
  }
}

/** `check --llvm N` fails whenever that llvm-profdata does, and blames the tool only then. */
function assertAgreesWithLlvm({ exit }: { exit: number }, findings: Finding[]): void {
  const errors = findings.filter(({ severity }) => severity === "error");
  if (exit !== 0) assert.notEqual(errors.length, 0, "llvm-profdata refuses it");
  else assert.equal(messages(errors.filter(({ code }) => code === "reader-refuses")), "");
}

async function diagnoses(program: string, corpus: Corpus, fault: Fault): Promise<void> {
  const paths = fault.files.map((file) => corpus.path(`faults/${file}`));
  const reader = String(fault.facts.tool ?? 22);
  const { report, findings } = await check(program, ["--llvm", reader, ...paths]);
  // To the native command such an archive is a folder, whose files are healthy or merely old.
  const isOpened = program === NATIVE_CLI && /\.(zip|tgz|tar\.gz)$/.test(paths[0] ?? "");
  const code = isOpened ? undefined : expectedCode(fault);
  // Its answer for another kind of profile is that it was not told the kind.
  if (
    !isOpened &&
    reader === "22" &&
    fault.llvm_profdata_22 &&
    !/^(sample|memprof)/.test(fault.cause)
  )
    assertAgreesWithLlvm(fault.llvm_profdata_22, findings);
  // An old raw file has a second fault with this reader, whatever else is wrong with it.
  // So has one whose version was edited to stand in for a later release's.
  const own = findings.filter(
    (found) =>
      found.code === code ||
      (found.code !== "raw-version-mismatch" &&
        found.code !== "reader-refuses" &&
        !(fault.how.startsWith("SYNTHETIC") && found.reason === "wrong-version-word")),
  );
  assert.deepEqual(messages(own.filter((found) => isAlarm(found) && found.code !== code)), "");
  if (code === undefined) return;
  const found = own.filter((finding) => finding.code === code);
  assert.notEqual(found.length, 0, `no ${code}`);
  if (paths.length === 1) assert.equal(found.length, 1, messages(found));
  assertEvidence(fault, found, report.files[0]?.version ?? null);
}

function wholeFunctions({ cause, facts }: Fault, all: number): number | undefined {
  if (/^(text-bad-number|text-zero-counters)$/.test(cause)) return all - 1;
  if (/^(lf-to-crlf|log-text|mixed-compiler|corrupt-names)/.test(cause)) return all;
  return facts.functions_with_all_counters ?? facts.whole_functions;
}

async function salvages(
  program: string,
  corpus: Corpus,
  fault: Fault,
  truth: string,
): Promise<void> {
  const path = (file?: string | null) => corpus.path(`faults/${file}`);
  const original = parseOracleText(corpus.read(`faults/${truth}`).toString()).records;
  const lender = fault.intact ? ["--names-from", path(fault.intact)] : [];
  const run = (...flags: string[]) =>
    execute(program, ["merge", "--salvage", "--text", ...flags, path(fault.files[0])]);
  const { stdout, status } = await run(...lender);
  const { records } = parseOracleText(stdout.toString());
  assert.equal(status, records.length > 0 ? 0 : 1);
  const whole = wholeFunctions(fault, original.length);
  if (whole !== undefined) assert.equal(records.length, whole);

  let withValues = 0;
  for (const record of records) {
    const same = original.find(({ name, hash }) => name === record.name && hash === record.hash);
    assert.deepEqual([record.counters, record.bitmap], [same?.counters, same?.bitmap], record.name);
    const values = (sites = record.sites) =>
      Object.values(sites).map((kind) => kind.map((site) => site.map(({ count }) => count).sort()));
    if (values().flat(2).length === 0) continue;
    assert.deepEqual(values(), values(same?.sites), record.name);
    withValues++;
  }
  assert(withValues <= (fault.facts.whole_value_records ?? Number.POSITIVE_INFINITY));
  const named = fault.facts.names_in_whole_blocks;
  if (named !== undefined && whole === original.length) {
    assert(parseOracleText((await run()).stdout.toString()).records.length >= named);
  }
}

function faultCases(corpus: Corpus, build: string, program: string): Case[] {
  return corpus.manifest<Fault>("faults").flatMap((fault) => {
    const name = `${build} ${fault.files.join(" ")}`;
    const cases = [{ name, check: () => diagnoses(program, corpus, fault) }];
    const truth = fault.expected ?? fault.intact?.replace(/\.prof\w+$/, ".proftext");
    if (truth && DAMAGE.test(fault.cause)) {
      cases.push({
        name: `${name}, salvaged`,
        check: () => salvages(program, corpus, fault, truth),
      });
    }
    return cases;
  });
}

const DAMAGE =
  /^(truncated|nul-|mixed-compiler|corrupt|lf-to|crlf-to|utf|log-text|text-bad|text-zero)/;

/** Each real file alone, and with the other run of its program. */
function falseAlarmCases(corpus: Corpus): Case[] {
  const files = corpus.real
    .filter(({ mode }) => !mode.includes("correlat"))
    .map(({ file }) => file);
  const pairs = files.flatMap((a) => {
    const b = a.replace(/\ba\.profraw$/, "b.profraw");
    return b !== a && files.includes(b) ? [[a, b]] : [];
  });
  assert(pairs.length > 0, "the corpus has no pairs");
  return [...files.map((file) => [file]), ...pairs].map((group) => ({
    name: `no alarm for ${group.join(" ")}`,
    check: async () => {
      const { findings } = await check(
        NATIVE_CLI,
        group.map((file) => corpus.path(`real/${file}`)),
      );
      assert.equal(messages(findings.filter(isAlarm)), "");
    },
  }));
}

export const faultsSuite: Suite = {
  name: "faults",
  cases: (corpus) => [
    ...faultCases(corpus, "native", NATIVE_CLI),
    ...faultCases(corpus, "wasm", NODE_CLI),
    ...falseAlarmCases(corpus),
  ],
};
