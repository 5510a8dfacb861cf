import { computed, type ReadonlySignal } from "@preact/signals";

/** It stays the same array while it has the same items, so that the engine keeps its work. */
export function steady<T>(list: () => readonly T[]): ReadonlySignal<readonly T[]> {
  let last: readonly T[] = [];
  return computed(() => {
    const next = list();
    if (next.length !== last.length || next.some((item, index) => item !== last[index]))
      last = next;
    return last;
  });
}
