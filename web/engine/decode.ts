// From the core's JSON, where 64-bit numbers are strings, to the types of the client.
import type { Overview, TablePage, Treemap, Verdict } from "./analysis-types.ts";
import type { Account } from "./merge-types.ts";
import type { FileReport, FunctionDetail, FunctionPage, ValueSite } from "./types.ts";

function parseWithBigints(json: string, keys: string[]) {
  return JSON.parse(json, (key, value) =>
    typeof value === "string" && keys.includes(key) ? BigInt(value) : value,
  );
}

const ROW_KEYS = ["hash", "first", "max", "total"];

// By path and not by key, since a diagnostic's facts can have any name.
function reviveReport(report: FileReport): FileReport {
  if (report.summary) {
    report.summary.total_count = BigInt(report.summary.total_count);
    report.summary.max_count = BigInt(report.summary.max_count);
  }
  return report;
}

export const decodeReport = (json: string) => reviveReport(JSON.parse(json));

export function decodeTable(json: string): TablePage {
  const page: TablePage = JSON.parse(json);
  for (const { id } of page.columns.filter(({ type }) => type === "count")) {
    for (const row of page.rows) row[id] = row[id] === null ? null : BigInt(row[id] as string);
  }
  return page;
}

export const decodeOverview = (json: string): Overview =>
  parseWithBigints(json, ["hot_threshold", "cold_threshold", "min_count"]);

export const decodeTreemap = (json: string): Treemap => parseWithBigints(json, ["total"]);

export function decodeVerdict(json: string): Verdict {
  const { schema: _, base, new: next, passed, diagnostics, ...figures } = JSON.parse(json);
  const verdict: Verdict = {
    base: reviveReport(base),
    new: reviveReport(next),
    passed,
    diagnostics,
  };
  if (figures.layer) {
    verdict.figures = {
      ...figures,
      base_total: BigInt(figures.base_total),
      new_total: BigInt(figures.new_total),
    };
  }
  return verdict;
}

export function decodePage(json: string): FunctionPage {
  const { total, rows } = parseWithBigints(json, ROW_KEYS);
  return { total, rows };
}

export const decodeDetail = (json: string): FunctionDetail => parseWithBigints(json, ROW_KEYS);

export const decodeCounters = (json: string): bigint[] => JSON.parse(json).map(BigInt);

export function decodeValueSites(json: string): ValueSite[] {
  const sites: ValueSite[] = parseWithBigints(json, ["total", "value", "count"]);
  // A runtime writes them as it met them.
  for (const { values } of sites) values.sort((a, b) => Number(b.count - a.count));
  return sites;
}

export function decodeAccount(json: string): Account {
  const account = JSON.parse(json);
  for (const input of account.inputs) {
    input.weight = BigInt(input.weight);
    input.total_count = BigInt(input.total_count);
  }
  return account;
}

/** The account as `proflens merge --report` writes it. */
export const encodeAccount = (account: Account): string =>
  JSON.stringify(account, (_key, value) => (typeof value === "bigint" ? String(value) : value));
