import { batch, computed, signal } from "@preact/signals";
import { hasSourceExtension } from "../../engine/inputs.ts";
import type { Input } from "../../engine/types.ts";
import type { FileSet } from "./file-set.ts";
import type { Origin } from "./origins.ts";

/** A file and its folder. Whatever lies above that depends on what the user handed over. */
const tailOf = ({ name }: Input) => name.split("/").slice(-2).join("/");
const nameOf = ({ name }: Input) => name.slice(name.lastIndexOf("/") + 1);

/** Those of the earlier files that none of the later ones is a new copy of. */
function notReplaced(earlier: readonly Input[], later: readonly Input[]): Input[] {
  const tails = new Set(later.map(tailOf));
  return earlier.filter((input) => !tails.has(tailOf(input)) && !tails.has(nameOf(input)));
}

/** The files that may be sources: what came with the inputs, and a folder that was picked for them. */
export class SourceSet {
  readonly #files: FileSet;
  readonly picked = signal<readonly Input[]>([]);
  readonly #openBeforePick = signal<ReadonlySet<Origin>>(new Set());

  readonly all = computed(() => {
    // One that was opened alone, before any program, is listed among the profiles.
    const lone = this.#files.entries.value.filter(({ name }) => hasSourceExtension(name));
    const [before, since]: [Input[], Input[]] = [[], []];
    for (const { input, origin } of [...lone, ...this.#files.others.value]) {
      if (!input || !origin) continue;
      // A file that came again may have been given a number, but a source goes by its own name.
      const name = origin.givenName + input.name.slice(origin.name.length);
      (this.#openBeforePick.value.has(origin) ? before : since).push({ ...input, name });
    }
    const picked = this.picked.value;
    const all = [...notReplaced(before, picked), ...notReplaced(picked, since), ...since];
    return [...new Map(all.map((source) => [source.name, source])).values()];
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
