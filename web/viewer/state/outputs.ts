import { dateOf, haveSameBytes } from "../../engine/reading.ts";
import type { Entry, FileEntry } from "./file-set.ts";
import type { Origin } from "./origins.ts";

/** What a merge of this session has written. */
export interface Output {
  file: File;
  /** The runs whose counts it holds. */
  madeFrom: ReadonlySet<number>;
}

export const runOf = ({ id, sameRunAs }: Entry) => sameRunAs ?? id;

const isSame = (one: Blob, other: Blob) => haveSameBytes(one, other).catch(() => false);

const keyOf = (name: string, origin?: Origin) =>
  `${origin?.blob && dateOf(origin.blob)} ${origin?.givenName.split("/").at(-1)} ${name.slice(origin?.name.length)}`;

/** Knows the outputs that the user has taken away, and their inputs, when either comes back. */
export class Outputs {
  readonly #outputs = new Set<Output>();
  readonly #inputs = new Map<string, Set<FileEntry>>();

  remember(output: Output, open: readonly Entry[]): void {
    this.#outputs.add(output);
    for (const entry of open) {
      if (!output.madeFrom.has(entry.id)) continue;
      const key = keyOf(entry.name, entry.origin);
      this.#inputs.set(key, (this.#inputs.get(key) ?? new Set()).add(entry as FileEntry));
    }
  }

  async recognise({
    name,
    origin,
    input,
  }: Omit<FileEntry, "id">): Promise<Pick<Entry, "madeFrom" | "sameRunAs">> {
    // Asking a file for its date blocks the page, for seconds with thousands.
    if (!("blob" in input) || this.#outputs.size === 0) return {};
    // First, since a conversion can have the very bytes of its input.
    for (const known of this.#inputs.get(keyOf(name, origin)) ?? []) {
      if ("blob" in known.input && (await isSame(known.input.blob, input.blob)))
        return { sameRunAs: known.id };
    }
    for (const { file, madeFrom } of this.#outputs) {
      if (await isSame(file, input.blob)) return { madeFrom };
    }
    return {};
  }
}
