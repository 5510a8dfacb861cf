// Writes programs with a coverage mapping, number by number, at sizes that no compiler would reach.
import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";

export function uleb(...numbers: number[]): Buffer {
  const bytes: number[] = [];
  for (let number of numbers) {
    for (; number >= 0x80; number = Math.floor(number / 0x80)) bytes.push((number % 0x80) | 0x80);
    bytes.push(number);
  }
  return Buffer.from(bytes);
}

export const words32 = (...numbers: number[]) => Buffer.from(new Uint32Array(numbers).buffer);
const refOf = (bytes: string | Buffer) => createHash("md5").update(bytes).digest().subarray(0, 8);
const padded = (bytes: Buffer) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 7)]);
export const sized = (text: string) => Buffer.concat([uleb(text.length), Buffer.from(text)]);

/** A 64-bit ELF file. Its table of names comes last, so that the file's end can be part of it. */
export function elf(sections: Record<string, Buffer>, { count = 0, namesSize = 0 } = {}): Buffer {
  const names = ["", ".shstrtab", ...Object.keys(sections)];
  const table = Buffer.alloc(64 * Math.max(count, names.length));
  const header = Buffer.alloc(64);
  header.write("\x7fELF\x02\x01\x01");
  header.writeUInt16LE(3, 16);
  header.writeUInt32LE(header.length, 40);
  header.writeUInt16LE(64, 58);
  header.writeUInt16LE(1, 62);
  // The number of sections, where it does not fit into the header.
  table.writeUInt32LE(table.length / 64, 32);
  const text = Buffer.from(`${names.join("\0")}\0`);
  const parts: Buffer[] = [header, table];
  for (const [name, content] of [...Object.entries(sections), [".shstrtab", text] as const]) {
    const offset = parts.reduce((sum, { length }) => sum + length, 0);
    const [type, size] = content === text ? [3, namesSize || text.length] : [1, content.length];
    const entry = words32(text.indexOf(`${name}\0`), type, 0, 0, 0, 0, offset, 0, size);
    entry.copy(table, 64 * names.indexOf(name));
    parts.push(padded(content));
  }
  return Buffer.concat(parts);
}

export interface MappedFunction {
  name: string;
  /** Its file ids, its expressions and its regions. */
  mapping: Buffer;
  /** Those of its translation unit: a folder, and then the files. */
  paths?: { count: number; list: Buffer };
}

export function mappedProgram(functions: MappedFunction[]): Buffer {
  const [units, records, names] = [[], [], []] as [Buffer[], Buffer[], Buffer[]];
  for (const { name, mapping, paths } of functions) {
    const { count, list } = paths ?? {
      count: 2,
      list: Buffer.concat(["/src", `${name}.c`].map(sized)),
    };
    const packed = deflateSync(list);
    const files = Buffer.concat([uleb(count, list.length, packed.length), packed]);
    units.push(words32(0, files.length, 0, 6), padded(files));
    records.push(
      padded(Buffer.concat([refOf(name), words32(mapping.length, 1, 0), refOf(files), mapping])),
    );
    names.push(uleb(name.length, 0), Buffer.from(name));
  }
  return elf({
    __llvm_prf_cnts: Buffer.alloc(8),
    __llvm_prf_names: Buffer.concat(names),
    __llvm_covmap: Buffer.concat(units),
    __llvm_covfun: Buffer.concat(records),
  });
}
