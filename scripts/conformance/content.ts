// What a profile holds, in one shape for proflens's answers and for the oracle's.
import assert from "node:assert/strict";

export const EXTERNAL = "** External Symbol **";
export const KINDS = ["indirect-call", "memory-size", "vtable"] as const;

export type Kind = (typeof KINDS)[number];
/** `target` is a name, EXTERNAL or a size. */
export type Site = { target: string; count: bigint }[];

export interface FunctionRecord {
  name: string;
  hash: bigint;
  counters: bigint[];
  bitmap: number[];
  sites: Record<Kind, Site[]>;
}

export interface Trace {
  weight: bigint;
  functions: string[];
}

export interface Content {
  isIr: boolean;
  records: FunctionRecord[];
  /** Absent where the source cannot tell. */
  traces?: Trace[];
}

export const noSites = (): Record<Kind, Site[]> => ({
  "indirect-call": [],
  "memory-size": [],
  vtable: [],
});

const keyOf = ({ name, hash }: FunctionRecord) => `${name} with hash ${hash}`;

function addSite(sum: Site, site: Site): void {
  const unmatched = new Set(sum);
  for (const value of site) {
    const same = [...unmatched].find(({ target }) => target === value.target);
    if (same && unmatched.delete(same)) same.count += value.count;
    else sum.push(value);
  }
}

/** The content as a merge of this one file leaves it: records of one name and hash add up. */
export function merged(content: Content): Content {
  const sums = new Map<string, FunctionRecord>();
  for (const record of structuredClone(content.records)) {
    const sum = sums.get(keyOf(record));
    if (!sum) sums.set(keyOf(record), record);
    // Of records that cannot be added, llvm-profdata keeps the first.
    if (sum?.counters.length !== record.counters.length) continue;
    sum.counters = sum.counters.map((count, i) => count + (record.counters[i] ?? 0n));
    sum.bitmap = sum.bitmap.map((byte, i) => byte | (record.bitmap[i] ?? 0));
    for (const kind of KINDS) {
      for (const [i, site] of sum.sites[kind].entries()) addSite(site, record.sites[kind][i] ?? []);
    }
  }
  return { ...content, records: [...sums.values()] };
}

/** Without the order of records, or of the values at a site, which means nothing. */
function describe({ records }: Content): string[] {
  const lines = records.map((record) => {
    const sites = KINDS.map((kind) =>
      record.sites[kind].map((site) => site.map((v) => `${v.target}:${v.count}`).sort()),
    );
    return `${keyOf(record)}: [${record.counters}] [${record.bitmap}] ${JSON.stringify(sites)}`;
  });
  return lines.sort();
}

export function assertSameContent(found: Content, expected: Content): void {
  const [foundLines, expectedLines] = [describe(found), describe(expected)];
  for (const [i, line] of expectedLines.entries()) assert.equal(foundLines[i], line);
  assert.equal(foundLines.length, expectedLines.length, "the number of records differs");
  assert.equal(found.isIr, expected.isIr, "the kind of instrumentation differs");
  if (found.traces) assert.deepEqual(found.traces, expected.traces);
}
