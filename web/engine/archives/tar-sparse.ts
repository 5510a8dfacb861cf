// A sparse file is stored as its stretches of data, with a map of where they belong.
import { CHUNK_BYTES, type ChunkReader } from "./chunks.ts";
import { Unsupported } from "./entry.ts";
import {
  BLOCK_BYTES,
  decimal,
  MAX_METADATA_BYTES,
  numberAt,
  type PaxRecords,
  textAt,
} from "./tar-header.ts";

export interface FileLayout {
  /** With the holes. */
  size: number;
  /** The offset and the length of each stretch of data, in turn. */
  map: number[];
  /** The bytes of data that follow in the archive. */
  stored: number;
}

const BAD_MAP = "the map of a sparse file does not match its data";
const ZEROS = new Uint8Array(CHUNK_BYTES);

async function* mapBlocks(reader: ChunkReader) {
  for (let read = 0; read < MAX_METADATA_BYTES; read += BLOCK_BYTES) {
    yield await reader.take(BLOCK_BYTES);
  }
  throw new Unsupported("a sparse file whose map is above 8 MiB");
}

/** GNU's format has four stretches in the header, and 21 in each block that extends it. */
export async function readGnuLayout(reader: ChunkReader, header: Uint8Array): Promise<FileLayout> {
  const map: number[] = [];
  const addSlots = (block: Uint8Array, start: number, end: number) => {
    for (let at = start; at < end && block[at] !== 0; at += 12) map.push(numberAt(block, at));
    return block[end] !== 0;
  };
  if (addSlots(header, 386, 482)) {
    for await (const block of mapBlocks(reader)) if (!addSlots(block, 0, 504)) break;
  }
  return { size: numberAt(header, 483), map, stored: numberAt(header, 124) };
}

/** Version 1.0 starts the data with a number on each line: the count of stretches, then the map. */
async function readLeadingMap(reader: ChunkReader, stored: number) {
  const numbers: number[] = [];
  let [line, left] = ["", stored];
  for await (const block of mapBlocks(reader)) {
    left -= BLOCK_BYTES;
    const lines = (line + textAt(block, 0, BLOCK_BYTES)).split("\n");
    line = lines.pop() ?? "";
    numbers.push(...lines.map(decimal));
    if (numbers.length > 2 * (numbers[0] ?? 0) || line.length > BLOCK_BYTES) break;
  }
  if (numbers.length !== 1 + 2 * (numbers[0] ?? 0)) throw new Error(BAD_MAP);
  return { map: numbers.slice(1), stored: left };
}

/** A file that no record calls sparse is one stretch. */
export async function readPaxLayout(
  reader: ChunkReader,
  records: PaxRecords,
  stored: number,
): Promise<FileLayout> {
  const pax = new Map(records);
  const size = pax.get("GNU.sparse.realsize") ?? pax.get("GNU.sparse.size");
  const major = pax.get("GNU.sparse.major") ?? "0";
  if (pax.has("SUN.holesdata")) throw new Unsupported("a sparse file in Solaris's format");
  if (major === "1") return { size: decimal(size), ...(await readLeadingMap(reader, stored)) };
  if (major !== "0") throw new Unsupported(`a sparse file in version ${major} of GNU's format`);
  if (size === undefined) return { size: stored, map: [0, stored], stored };
  // Version 0.0 has a record for each number, and 0.1 has one for all.
  const map = records
    .filter(([key]) => /^GNU\.sparse\.(offset|numbytes|map)$/.test(key))
    .flatMap(([, value]) => value.split(",").map(decimal));
  return { size: decimal(size), map, stored };
}

/** Passes the file on, with zeros in its holes. */
export async function expand(
  reader: ChunkReader,
  { size, map, stored }: FileLayout,
  receive: (chunk: Uint8Array) => void,
): Promise<void> {
  let [end, left] = [0, stored];
  const fillUpTo = (offset: number) => {
    for (; end < offset; end += CHUNK_BYTES) receive(ZEROS.subarray(0, offset - end));
  };
  for (let index = 0; index < map.length; index += 2) {
    const [offset = 0, length = Infinity] = [map[index], map[index + 1]];
    if (offset < end || offset + length > size || length > left) throw new Error(BAD_MAP);
    fillUpTo(offset);
    await reader.pass(length, receive);
    [end, left] = [offset + length, left - length];
  }
  if (left !== 0) throw new Error(BAD_MAP);
  fillUpTo(size);
}
