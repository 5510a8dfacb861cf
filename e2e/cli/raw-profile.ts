// Raw version 10 files, made to measure.
import { createHash } from "node:crypto";
import { closeSync, ftruncateSync, openSync, writeSync } from "node:fs";

const MAGIC = 0xff6c70726f667281n;
const IR = 1n << 56n;
const SINGLE_BYTES = 1n << 60n;
const HEADER_BYTES = 128;
const RECORD_BYTES = 64;

export interface RawFunction {
  name: string;
  /** Its first counter, as an index into the section. */
  first: number;
  counters: number;
}

export interface RawShape {
  functions: RawFunction[];
  /** The size of the section, which can have counters that no function owns. */
  counters: number;
  /** Those that are not 0, by index. */
  counts?: Record<number, number>;
  singleBytes?: boolean;
  /** In place of one plain block of the functions' names. */
  names?: Buffer;
}

const uleb128 = (value: number): number[] =>
  value < 128 ? [value] : [128 + (value % 128), ...uleb128(Math.floor(value / 128))];

export const words = (...values: (number | bigint)[]) =>
  Buffer.from(BigUint64Array.from(values, BigInt).buffer);

export const plainNames = (text: string) =>
  Buffer.concat([Buffer.from([...uleb128(Buffer.byteLength(text)), 0]), Buffer.from(text)]);

export const packedNames = (declaredSize: number, stream: Buffer) =>
  Buffer.concat([Buffer.from([...uleb128(declaredSize), ...uleb128(stream.length)]), stream]);

const paddedSize = (size: number) => 8 * Math.ceil(size / 8);

/** Counters of 0 are holes, so a file of gigabytes takes no room on the disk. */
export function writeRaw(path: string, shape: RawShape): void {
  const { functions, counters, counts = {}, singleBytes } = shape;
  const { names = plainNames(functions.map(({ name }) => name).join("\x01")) } = shape;
  const width = singleBytes ? 1 : 8;
  const counterBytes = paddedSize(width * counters);
  const header = words(
    ...[MAGIC, 10n | IR | (singleBytes ? SINGLE_BYTES : 0n), 0, functions.length, 0, counters],
    ...[counterBytes - width * counters, 0, 0, names.length, 0, 0, 0, 0, 0, 2],
  );
  const records = functions.flatMap((one, index) => [
    createHash("md5").update(one.name).digest().subarray(0, 8),
    words(1, width * one.first - RECORD_BYTES * index, 0, 0, 0, one.counters, 0),
  ]);
  const countersStart = HEADER_BYTES + RECORD_BYTES * functions.length;

  const file = openSync(path, "w");
  const put = (bytes: Buffer, offset: number) => writeSync(file, bytes, 0, bytes.length, offset);
  put(Buffer.concat([header, ...records]), 0);
  for (const [index, count] of Object.entries(counts)) {
    put(words(count).subarray(0, width), countersStart + width * Number(index));
  }
  put(names, countersStart + counterBytes);
  ftruncateSync(file, countersStart + counterBytes + paddedSize(names.length));
  closeSync(file);
}

/** `count` functions that share the counters out between them. */
export const evenFunctions = (count: number, countersEach: number): RawShape => ({
  functions: Array.from({ length: count }, (_, index) => ({
    name: `function_${index}`,
    first: index * countersEach,
    counters: countersEach,
  })),
  counters: count * countersEach,
  counts: { 0: 1 },
});
