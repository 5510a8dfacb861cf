/** In Latin-1. */
export const INDEXED_MAGIC = "\xfflprofi\x81";

/** The first counter of each function in a text profile that `merge` wrote. */
export function countsIn(text: string): Record<string, number> {
  const records = text.matchAll(/^(.+)\n# Func Hash:\n(?:.+\n){4}(\d+)$/gm);
  return Object.fromEntries([...records].map(([, name, count]) => [name, Number(count)]));
}
