// Not a library's reader: modern-tar takes a sparse entry for a plain file, and hides its type.
import { ChunkReader, type Chunks } from "./chunks.ts";
import { type ArchiveEntry, Unsupported } from "./entry.ts";
import {
  BLOCK_BYTES,
  decimal,
  hasItsChecksum,
  MAX_METADATA_BYTES,
  type PaxRecords,
  paddingOf,
  parseHeader,
  parsePaxRecords,
  textAt,
} from "./tar-header.ts";
import { expand, readGnuLayout, readPaxLayout } from "./tar-sparse.ts";

const FILE_TYPES = ["", "0", "7", "S"];
const LINK_TYPES = ["1", "2"];
/** Devices, directories and pipes, whose size counts no bytes of the archive. */
const BODILESS_TYPES = ["3", "4", "5", "6"];
/** A global pax header, a directory's listing, a label and Solaris's ACL. */
const IGNORED_TYPES = ["g", "D", "V", "A"];

async function readMetadata(reader: ChunkReader, size: number): Promise<Uint8Array> {
  if (size > MAX_METADATA_BYTES) throw new Unsupported("a tar header above 8 MiB");
  return (await reader.take(size + paddingOf(size))).subarray(0, size);
}

/** Reads ustar, pax and GNU archives. Each entry must be read before the next is asked for. */
export async function* tarEntries(chunks: Chunks): AsyncGenerator<ArchiveEntry> {
  const reader = new ChunkReader(chunks);
  let records: PaxRecords = [];
  /** GNU's headers for a long name and a long target, by their types. */
  let long: { L?: string; K?: string } = {};
  let isEnded = false;
  // Reading goes on after the zeros that end an archive, since `cat` can have added another.
  while (await reader.hasMore()) {
    const block = await reader.takeUpTo(BLOCK_BYTES);
    const isZero = block.every((byte) => byte === 0);
    // As tar does, this ignores whatever else follows the end.
    if (isEnded && !isZero && !hasItsChecksum(block)) return;
    isEnded = isZero;
    if (isEnded) continue;
    if (block.length < BLOCK_BYTES) break;
    const { type, ...header } = parseHeader(block);
    const pax = new Map(records);
    const path = pax.get("GNU.sparse.name") ?? pax.get("path") ?? long.L ?? header.path;
    if (type === "x" || type === "X") {
      records = parsePaxRecords(await readMetadata(reader, header.size));
    } else if (type === "L" || type === "K") {
      long[type] = textAt(await readMetadata(reader, header.size), 0, header.size);
    } else if (IGNORED_TYPES.includes(type)) {
      await reader.skip(header.size + paddingOf(header.size));
      if (type === "D" || type === "V") [records, long] = [[], {}];
    } else if (BODILESS_TYPES.includes(type)) {
      [records, long] = [[], {}];
    } else if (LINK_TYPES.includes(type)) {
      yield { path, target: pax.get("linkpath") ?? long.K ?? header.target };
      [records, long] = [[], {}];
    } else if (FILE_TYPES.includes(type)) {
      const stored = pax.has("size") ? decimal(pax.get("size")) : header.size;
      const layout = await (type === "S"
        ? readGnuLayout(reader, block)
        : readPaxLayout(reader, records, stored));
      // Old tools mark a directory only by its slash.
      if (path.endsWith("/")) await reader.skip(layout.stored);
      else yield { path, size: layout.size, read: (receive) => expand(reader, layout, receive) };
      await reader.skip(paddingOf(stored));
      [records, long] = [[], {}];
    } else {
      throw new Unsupported(type === "M" ? "several volumes" : `a tar entry of type ${type}`);
    }
  }
  if (!isEnded) throw new Error("it is cut short");
}
