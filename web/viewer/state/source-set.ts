import { batch, computed, signal } from "@preact/signals";
import { hasSourceExtension } from "../../engine/inputs.ts";
import type { Input } from "../../engine/types.ts";
import type { FileSet } from "./file-set.ts";
import type { Origin } from "./origins.ts";
import { steady } from "./steady.ts";

const endOf = (name: string, parts: number) => name.split("/").slice(-parts).join("/");

/**
 * The later files, and the earlier ones that they are no new copies of. A copy has the same name in a
 * folder of the same name, or in none. It keeps the longer path, which says more of where it belongs.
 */
function updated(earlier: readonly Input[], later: readonly Input[]): Input[] {
  const byEnd = new Map<string, Input[]>();
  for (const input of earlier) {
    for (const end of new Set([endOf(input.name, 1), endOf(input.name, 2)]))
      byEnd.get(end)?.push(input) ?? byEnd.set(end, [input]);
  }
  const byName = new Map(earlier.map((input) => [input.name, input]));
  for (const input of later) {
    const [old, ...rivals] =
      byEnd.get(endOf(input.name, 2)) ??
      byEnd.get(endOf(input.name, 1))?.filter(({ name }) => !name.includes("/")) ??
      [];
    if (old && rivals.length === 0) byName.delete(old.name);
    const name =
      old?.name.endsWith(`/${input.name}`) && rivals.length === 0 ? old.name : input.name;
    byName.set(name, { ...input, name });
  }
  return [...byName.values()];
}

/** A file that came again may have been given a number, which is no part of its path. */
const pathOf = ({ name, givenName }: Origin) => (name.endsWith(givenName) ? name : givenName);

/** The files that may be sources: what came with the inputs, and a folder that was picked for them. */
export class SourceSet {
  readonly #files: FileSet;
  readonly picked = signal<readonly Input[]>([]);
  readonly #openBeforePick = signal<ReadonlySet<Origin>>(new Set());
  /** One that was opened alone, before any program, is listed among the profiles. */
  readonly #lone = steady(() =>
    this.#files.entries.value.flatMap(
      ({ name, origin }) => (hasSourceExtension(name) && origin) || [],
    ),
  );

  readonly all = computed(() => {
    const lone = this.#lone.value.flatMap((origin) =>
      origin.blob ? { origin, input: { name: origin.name, blob: origin.blob } } : [],
    );
    const [before, since]: [Input[], Input[]] = [[], []];
    for (const { input, origin } of [...lone, ...this.#files.others.value]) {
      const name = pathOf(origin) + input.name.slice(origin.name.length);
      (this.#openBeforePick.value.has(origin) ? before : since).push({ ...input, name });
    }
    const picked = this.picked.value;
    return picked.length === 0
      ? updated([], [...before, ...since])
      : updated(updated(before, picked), since);
  });

  constructor(files: FileSet) {
    this.#files = files;
  }

  /** They take the place of those that were picked before. None is read unless the mapping names it. */
  pick(sources: readonly Input[]): void {
    batch(() => {
      this.picked.value = sources;
      this.#openBeforePick.value = this.#files.origins();
    });
  }
}
