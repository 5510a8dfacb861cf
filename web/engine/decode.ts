// From the core's JSON, where 64-bit numbers are strings, to the types of the client.
import type { FileReport, FunctionDetail, FunctionPage, ValueSite } from "./types.ts";

function parseWithBigints(json: string, keys: string[]) {
  return JSON.parse(json, (key, value) =>
    typeof value === "string" && keys.includes(key) ? BigInt(value) : value,
  );
}

const ROW_KEYS = ["hash", "first", "max", "total"];

export function decodeReport(json: string): FileReport {
  // By path and not by key, since a diagnostic's facts can have any name.
  const report = JSON.parse(json);
  if (report.summary) {
    report.summary.total_count = BigInt(report.summary.total_count);
    report.summary.max_count = BigInt(report.summary.max_count);
  }
  return report;
}

export const decodePage = (json: string): FunctionPage => parseWithBigints(json, ROW_KEYS);

export const decodeDetail = (json: string): FunctionDetail => parseWithBigints(json, ROW_KEYS);

export const decodeCounters = (json: string): bigint[] => JSON.parse(json).map(BigInt);

export const decodeValueSites = (json: string): ValueSite[] =>
  parseWithBigints(json, ["total", "value", "count"]);
