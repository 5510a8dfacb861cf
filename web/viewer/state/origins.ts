// Which of the files that a user hands over are ones that they handed over before. A browser tells
// neither a lone file's folder nor that it has changed, so this goes by what can be seen.
import { dateOf, haveSameBytes } from "../../engine/reading.ts";
import type { Input } from "../../engine/types.ts";

/** A file as it was handed over. It may be an archive, and so lead to many rows. */
export interface Origin {
  /** As the browser gave it. */
  givenName: string;
  /** Unlike that of any other. */
  name: string;
  blob?: Blob;
}

/** Chromium refuses to read a file that has changed. Other browsers read what is there now. */
async function isGoneOrChanged(blob: Blob): Promise<boolean> {
  try {
    const end = await blob.slice(-1).arrayBuffer();
    return end.byteLength < Math.min(1, blob.size);
  } catch {
    return true;
  }
}

/** Whether an open file's content is no longer what its report says. */
export type HasOtherContent = (origin: Origin) => Promise<boolean>;

/** How a new file stands to an open one that has its name: "other" if they are two files. */
type Likeness = "unchanged" | "changed" | "other";

async function likenessOf(
  old: Origin,
  { blob, givenName }: Origin,
  hasOtherContent: HasOtherContent,
): Promise<Likeness> {
  // A download that failed, or the empty file of a run that had not ended, holds nothing to keep.
  if (!old.blob?.size) return old.givenName === givenName ? "changed" : "other";
  if (!blob) return "other";
  if (await isGoneOrChanged(old.blob)) return "changed";
  if (dateOf(old.blob) !== dateOf(blob)) return (await hasOtherContent(old)) ? "changed" : "other";
  return haveSameBytes(old.blob, blob).then(
    (areSame) => (areSame ? "unchanged" : "other"),
    () => "changed",
  );
}

/** `a/b/c`, `b/c` and `c`: the names that a file has, by the folder that is handed over. */
const endsOf = (path: string) => path.split("/").map((_, at, parts) => parts.slice(at).join("/"));

/** Finds those of the origins whose path is the end of a path, or has it as its end. */
function finderOf(origins: readonly Origin[]): (path: string) => Origin[] {
  const [byPath, byEnd] = [new Map<string, Origin[]>(), new Map<string, Origin[]>()];
  const list = (index: typeof byPath, key: string, origin: Origin) =>
    index.get(key)?.push(origin) ?? index.set(key, [origin]);
  for (const origin of origins) {
    list(byPath, origin.givenName, origin);
    for (const end of endsOf(origin.givenName).slice(1)) list(byEnd, end, origin);
  }
  return (path) => [
    ...endsOf(path).flatMap((end) => byPath.get(end) ?? []),
    ...(byEnd.get(path) ?? []),
  ];
}

const folderOf = ({ givenName }: Origin) => givenName.match(/^[^/]*\//)?.[0];

/** What a drop means for the files that are open. */
export interface Succession {
  /** For a new file, the open one that is its earlier self. */
  earlier: Map<Origin, { origin: Origin; isUnchanged: boolean }>;
  /** Those, and what has gone from a folder that is handed over again. */
  superseded: Set<Origin>;
  /** They have changed on disk too, but a new file can stand for only one. */
  outdated: Set<Origin>;
}

export async function successionOf(
  added: readonly Origin[],
  open: Iterable<Origin>,
  hasOtherContent: HasOtherContent,
): Promise<Succession> {
  const namesakesOf = finderOf(added);
  const folders = new Set(added.flatMap((origin) => folderOf(origin) ?? []));
  const superseded = new Set<Origin>();
  const pairs: { old: Origin; origin: Origin; isUnchanged: boolean }[] = [];
  for (const old of open) {
    if (old.blob && folders.has(folderOf(old) ?? "") && (await isGoneOrChanged(old.blob)))
      superseded.add(old);
    for (const origin of namesakesOf(old.givenName)) {
      const likeness = await likenessOf(old, origin, hasOtherContent);
      if (likeness !== "other") pairs.push({ old, origin, isUnchanged: likeness === "unchanged" });
      if (likeness === "unchanged" && old.givenName === origin.givenName) break;
    }
  }
  // The runs of one program have one size.
  const evidence = ({ old, origin, isUnchanged }: (typeof pairs)[number]) =>
    4 * +isUnchanged +
    2 * +(old.givenName === origin.givenName) +
    +(old.blob?.size === origin.blob?.size);
  const earlier: Succession["earlier"] = new Map();
  const paired = new Set<Origin>();
  for (const { old, origin, isUnchanged } of pairs.sort((a, b) => evidence(b) - evidence(a))) {
    if (earlier.has(origin) || paired.has(old)) continue;
    earlier.set(origin, { origin: old, isUnchanged });
    paired.add(old);
    superseded.add(old);
  }
  const changed = pairs.flatMap(({ old, isUnchanged }) => (isUnchanged ? [] : old));
  return { earlier, superseded, outdated: new Set(changed.filter((old) => !superseded.has(old))) };
}

export const originOf = (input: Input): Origin => ({
  givenName: input.name,
  name: input.name,
  blob: "blob" in input ? input.blob : undefined,
});

/** Numbers the names that are taken, as in `default (2).profraw`. */
export function nameApart(origins: readonly Origin[], taken: Set<string>): void {
  const lastNumbers = new Map<string, number>();
  for (const origin of origins) {
    const { givenName } = origin;
    let number = lastNumbers.get(givenName) ?? 1;
    while (taken.has(origin.name))
      origin.name = givenName.replace(/(\.[^./]+)?(\.gz|\.zst)?$/, (end) => ` (${++number})${end}`);
    lastNumbers.set(givenName, number);
    taken.add(origin.name);
  }
}
