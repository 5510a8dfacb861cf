import type { Reader } from "./types.ts";

/** Takes "22" or "22.1.8". */
export const readerNamed = (readers: Reader[], name: string) =>
  readers.find(({ llvm }) => `${name}.`.startsWith(`${llvm}.`));

export const unknownReader = (name: string) => `proflens knows no LLVM release "${name}"`;
