// Parses what `llvm-profdata merge --text` writes. It goes by the comment lines, which the core's
// reader skips, so the two share no guess about what a line is.
import assert from "node:assert/strict";
import { type Content, type FunctionRecord, KINDS, noSites, type Trace } from "./content.ts";

class Lines {
  readonly #lines: string[];
  #next = 0;

  constructor(text: string) {
    this.#lines = text.split("\n").filter((line) => line !== "");
  }

  peek(): string | undefined {
    return this.#lines[this.#next];
  }

  take(): string {
    return this.#lines[this.#next++] ?? assert.fail("the oracle ends early");
  }

  /** Takes the line if it begins with this label. */
  has(label: string): boolean {
    const found = this.peek()?.startsWith(label) ?? false;
    if (found) this.#next++;
    return found;
  }

  after(label: string): this {
    assert(this.has(label), `the oracle has "${this.peek()}" where "${label}" should be`);
    return this;
  }
}

function repeat<T>(count: string, take: () => T): T[] {
  return Array.from({ length: Number(BigInt(count)) }, take);
}

function parseTraces(lines: Lines): Trace[] {
  const count = lines.after("# Num Temporal Profile Traces").take();
  lines.after("# Temporal Profile Trace Stream Size").take();
  return repeat(count, () => ({
    weight: BigInt(lines.after("# Weight").take()),
    functions: lines.take().split(",").slice(0, -1),
  }));
}

function parseValue(line: string) {
  const colon = line.lastIndexOf(":");
  return { target: line.slice(0, colon), count: BigInt(line.slice(colon + 1)) };
}

function parseRecord(lines: Lines): FunctionRecord {
  const name = lines.take();
  const hash = BigInt(lines.after("# Func Hash").take());
  const counterCount = lines.after("# Num Counters").take();
  lines.after("# Counter Values");
  const counters = repeat(counterCount, () => BigInt(lines.take()));
  const record: FunctionRecord = { name, hash, counters, bitmap: [], sites: noSites() };
  if (lines.has("# Num Bitmap Bytes")) {
    const size = lines.take().slice("$".length);
    lines.after("# Bitmap Byte Values");
    record.bitmap = repeat(size, () => Number(lines.take()));
  }
  const kinds = lines.has("# Num Value Kinds") ? Number(lines.take()) : 0;
  for (let i = 0; i < kinds; i++) {
    const kind = KINDS[Number(lines.after("# ValueKind").take())] ?? assert.fail("unknown kind");
    record.sites[kind] = repeat(lines.after("# NumValueSites").take(), () =>
      repeat(lines.take(), () => parseValue(lines.take())),
    );
  }
  return record;
}

export function parseOracleText(text: string): Content {
  const lines = new Lines(text);
  const content: Content = { isIr: false, records: [], traces: [] };
  while (/^[#:]/.test(lines.peek() ?? "")) {
    const line = lines.take();
    if (line === ":ir" || line === ":csir") content.isIr = true;
    if (line === ":temporal_prof_traces") content.traces = parseTraces(lines);
  }
  while (lines.peek() !== undefined) content.records.push(parseRecord(lines));
  return content;
}
