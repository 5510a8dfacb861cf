import type { CoverageFigure, Diagnostic, LineRange } from "../engine/types.ts";

// The page is in English, so its numbers are too, whatever the browser's locale.
const grouped = new Intl.NumberFormat("en");
const scientific = new Intl.NumberFormat("en", { notation: "scientific" });
const oneDecimal = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export const exact = (value: number | bigint) => grouped.format(value);

/** Exact wherever that fits a table cell. */
export const brief = (value: bigint) =>
  value < 100_000_000_000n ? exact(value) : scientific.format(value).toLowerCase();

export const quantity = (count: number, noun: string) =>
  `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;

export const hex = (value: number | bigint, digits = 1) => value.toString(16).padStart(digits, "0");

export const share = (part: number | bigint, whole: number | bigint) =>
  whole > 0 ? Number(part) / Number(whole) : 0;

/** Never rounded to nothing or to all. */
export function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.0005) return "< 0.1%";
  if (fraction < 1 - 1e-9 && fraction >= 0.9995) return "> 99.9%";
  return `${oneDecimal.format(fraction * 100)}%`;
}

/** Rounded down, as the command does, so that 100% means all. */
export const percentCovered = ({ count, covered }: CoverageFigure) =>
  count === 0 ? "–" : `${(Math.floor((covered * 1000) / count) / 10).toFixed(1)}%`;

export const coveredOf = ({ count, covered }: CoverageFigure) =>
  `${exact(covered)} of ${exact(count)}`;

export const rangeLabel = ({ first, last }: LineRange) =>
  first === last ? `${first}` : `${first}–${last}`;

export function fileSize(bytes: number): string {
  if (bytes < 1000) return quantity(bytes, "byte");
  if (bytes < 999_950) return `${oneDecimal.format(bytes / 1e3)} kB`;
  if (bytes < 999_950_000) return `${oneDecimal.format(bytes / 1e6)} MB`;
  return `${oneDecimal.format(bytes / 1e9)} GB`;
}

/** Steps by the golden angle, which keeps any number of neighbours apart. */
export const hueOf = (index: number) => 260 + index * 137.5;

const dateAndTime = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium" });

export const modifiedLabel = (blob?: Blob) =>
  blob instanceof File && `written ${dateAndTime.format(blob.lastModified)}`;

/** For a number that the core has put at the start of a label, as in "1200 more". */
export const withGroupedDigits = (label: string) =>
  label.replace(/^\d+(?= |$)/, (digits) => exact(BigInt(digits)));

/** A diagnostic's message, with the digits of its figures grouped. Those of names stay as they are. */
export function groupedMessage({ message, facts, offset }: Diagnostic): string {
  const figures = new Set(
    [offset, ...Object.values(facts)].filter((fact) => typeof fact === "number"),
  );
  return message.replace(/"[^"]*"|`[^`]*`|(?<![^ (])\d{4,}(?![^ ,:;)])/g, (word) =>
    figures.has(Number(word)) ? exact(Number(word)) : word,
  );
}
