// proflens's two builds, each as a function from a path to what it finds there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { asStoredJson } from "../../web/engine/stored-json.ts";
import { NATIVE_CLI } from "../setup/products.ts";
import { type Content, EXTERNAL, type FunctionRecord, type Kind, noSites } from "./content.ts";
import { execute } from "./suite.ts";

export interface Diagnostic {
  code: string;
  severity: "error" | "warning" | "note";
  message: string;
  llvm_error?: string;
}

export interface Reading {
  diagnostics: Diagnostic[];
  /** Absent if the file could not be read. */
  content?: Content;
}

export type Reader = (path: string) => Promise<Reading>;

interface RecordJson {
  name: string;
  hash: string;
  counts: string[];
  bitmap: number[];
  sites: { kind: Kind; values: { value: string; name?: string | null; count: string }[] }[];
}

interface ReportJson {
  status: string;
  functions: number | null;
  summary: { instrumentation: string } | null;
  diagnostics: Diagnostic[];
  records: RecordJson[];
  traces?: { weight: string; functions: string[] }[];
}

function toRecord({ name, hash, counts, bitmap, sites }: RecordJson): FunctionRecord {
  const record = {
    name,
    hash: BigInt(hash),
    counters: counts.map(BigInt),
    bitmap,
    sites: noSites(),
  };
  for (const { kind, values } of sites) {
    record.sites[kind].push(
      values.map((value) => ({
        target: kind === "memory-size" ? value.value : (value.name ?? EXTERNAL),
        count: BigInt(value.count),
      })),
    );
  }
  return record;
}

function toReading({ diagnostics, summary, records, traces }: ReportJson): Reading {
  if (!summary) return { diagnostics };
  const content = {
    isIr: summary.instrumentation === "ir",
    records: records.map(toRecord),
    traces: traces?.map(({ weight, functions }) => ({ weight: BigInt(weight), functions })),
  };
  return { diagnostics, content };
}

export const readNatively: Reader = async (path) => {
  const { status, stdout } = await execute(NATIVE_CLI, ["show", "--json", path]);
  const report: ReportJson | unknown[] = JSON.parse(stdout.toString());
  // That of a sample profile is LLVM's list of functions.
  if (Array.isArray(report)) return { diagnostics: [] };
  assert.equal(status, report.status === "error" ? 1 : 0, "the exit status belies the report");
  return toReading(report);
};

let compiled: Promise<WebAssembly.Module> | undefined;

export async function loadCore() {
  // Imported late, because the module may only just have been built.
  const { Core } = await import("../../web/engine/core.ts");
  compiled ??= WebAssembly.compile(readFileSync("build/wasm/core.wasm"));
  return Core.start(await compiled);
}

/** One module for all files, as the page has. */
export async function wasmReader(): Promise<Reader> {
  const core = await loadCore();
  return async (path) => {
    const report = core.ask("examine", { name: path, file: 0 }, readFileSync(path));
    const records = Array.from({ length: report.summary?.functions ?? 0 }, (_, id) => ({
      ...core.ask("functionDetail", { id }),
      counts: core.ask("counters", { id }),
      bitmap: core.ask("bitmap", { id }),
      sites: core.ask("valueSites", { id }),
    }));
    return toReading(JSON.parse(asStoredJson({ ...report, records })));
  };
}
