// Writes heap profiles, number by number.
import { words } from "./raw-profile.ts";

/** A run with one segment, and one allocation whose stack has this many frames. */
export function rawHeapProfile(version: number, frames: number): Buffer {
  const segments = Buffer.concat([words(1, 0, 4096, 0), Buffer.alloc(version < 3 ? 32 : 40)]);
  const fields = Buffer.alloc(version === 1 ? 100 : version < 4 ? 132 : 144);
  fields.writeUInt32LE(1);
  const allocations = Buffer.concat([words(1, 7), fields]);
  const stacks = words(1, 7, frames, ...Array(frames).fill(1));
  const allocationsAt = 48 + segments.length;
  const stacksAt = allocationsAt + allocations.length;
  const header = [version, stacksAt + stacks.length, 48, allocationsAt, stacksAt];
  return Buffer.concat([words(0xff6d70726f667281n, ...header), segments, allocations, stacks]);
}

/** Appends MemProf data of version 0 to an indexed profile of version 8: one call with a stack. */
export function withMemProf(indexed: Buffer, frames: number): Buffer {
  const onlyItem = (data: Buffer) =>
    Buffer.concat([Buffer.of(1, 0), words(1, 8, data.length, 1), data]);
  const record = onlyItem(words(0, 1, frames, ...Array(frames).fill(1)));
  const frame = onlyItem(Buffer.alloc(17));
  const recordAt = indexed.length + 32;
  const frameAt = recordAt + record.length + 24;
  const file = Buffer.concat([
    indexed,
    words(recordAt + record.length, frameAt, frameAt + frame.length, 0),
    ...[record, words(1, 1, recordAt)],
    ...[frame, words(1, 1, frameAt)],
  ]);
  file.writeBigUInt64LE(8n | (1n << 62n), 8);
  file.writeBigUInt64LE(BigInt(indexed.length), 40);
  return file;
}
