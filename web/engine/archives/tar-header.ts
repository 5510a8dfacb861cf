// The fields of a tar header block, and the records of a pax header.
export const BLOCK_BYTES = 512;

/** Of a long name, a pax header or the map of a sparse file, each of which is held in memory. */
export const MAX_METADATA_BYTES = 8 << 20;

export interface TarHeader {
  path: string;
  type: string;
  size: number;
  /** Of a link. */
  target: string;
}

/** In their order, since a key can come more than once. */
export type PaxRecords = [key: string, value: string][];

const decoder = new TextDecoder();

export const paddingOf = (size: number) => (BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES;

export function textAt(bytes: Uint8Array, offset: number, size: number): string {
  return decoder.decode(bytes.subarray(offset, offset + size)).split("\0", 1)[0] ?? "";
}

function checked(number: number): number {
  if (!Number.isSafeInteger(number)) throw new Error("a tar header has an invalid number");
  return number;
}

export const decimal = (text = "") => checked(/^\d+$/.test(text) ? Number(text) : Number.NaN);

/** Octal, or base 256 after a first byte of 0x80. */
export function numberAt(block: Uint8Array, offset: number, size = 12): number {
  if (block[offset] === 0x80) {
    return checked(block.subarray(offset + 1, offset + size).reduce((n, byte) => n * 256 + byte));
  }
  return checked(Number(`0o0${textAt(block, offset, size).trim()}`));
}

export function hasItsChecksum(block: Uint8Array): boolean {
  // The checksum's own field counts as spaces.
  const sum = block.reduce((total, byte, at) => total + (at >= 148 && at < 156 ? 32 : byte), 0);
  return Number.parseInt(textAt(block, 148, 8), 8) === sum;
}

export function parseHeader(block: Uint8Array): TarHeader {
  if (!hasItsChecksum(block)) throw new Error("a tar header does not match its checksum");
  // GNU's format, whose magic is "ustar ", has other fields in the place of the prefix.
  const prefix = textAt(block, 257, 6) === "ustar" ? textAt(block, 345, 155) : "";
  return {
    path: (prefix && `${prefix}/`) + textAt(block, 0, 100),
    type: textAt(block, 156, 1),
    size: numberAt(block, 124),
    target: textAt(block, 157, 100),
  };
}

/** Each is "LENGTH key=value\n", and its length counts all of its bytes. */
export function parsePaxRecords(bytes: Uint8Array): PaxRecords {
  const records: PaxRecords = [];
  for (let at = 0; at < bytes.length; ) {
    const end = at + Number.parseInt(textAt(bytes, at, 20), 10);
    const text = end > at && end <= bytes.length ? decoder.decode(bytes.subarray(at, end)) : "";
    const [, key, value = ""] = text.match(/^\d+ ([^=]+)=(.*)\n$/s) ?? [];
    if (!key) throw new Error("a pax header is malformed");
    records.push([key, value]);
    at = end;
  }
  return records;
}
