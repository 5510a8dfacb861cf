// Which of the files that a user hands over are ones that they handed over before. A browser tells
// neither a lone file's folder nor that it has changed, so this goes by what can be seen.
import type { Input } from "../../engine/types.ts";

/** A file as it was handed over. It may be an archive, and so lead to many rows. */
export interface Origin {
  /** As the browser gave it. */
  givenName: string;
  /** Unlike that of any other. */
  name: string;
  blob?: Blob;
}

const COMPARED_BYTES = 4 << 20;

export async function haveSameBytes(one: Blob, other: Blob): Promise<boolean> {
  if (one.size !== other.size) return false;
  for (let at = 0; at < one.size; at += COMPARED_BYTES) {
    const read = async (blob: Blob) =>
      new Uint8Array(await blob.slice(at, at + COMPARED_BYTES).arrayBuffer());
    const [a, b] = await Promise.all([read(one), read(other)]);
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  }
  return true;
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

const dateOf = (blob: Blob) => (blob as File).lastModified;

/** Whether an open file's content is no longer what its report says. */
export type HasOtherContent = (origin: Origin) => Promise<boolean>;

async function isSameFile(old: Origin, { blob }: Origin, hasOtherContent: HasOtherContent) {
  // A download that failed, or the empty file of a run that had not ended, holds nothing to keep.
  if (!old.blob?.size) return true;
  if (!blob) return false;
  const isUntouched = dateOf(old.blob) === dateOf(blob);
  if (isUntouched) return haveSameBytes(old.blob, blob).catch(() => true);
  return hasOtherContent(old);
}

const topOf = ({ givenName }: Origin) => givenName.split("/")[0];

/**
 * The open files that the new ones take the place of: their earlier selves, and what has gone from
 * a folder that is handed over again.
 */
export async function supersededBy(
  added: readonly Origin[],
  open: Iterable<Origin>,
  hasOtherContent: HasOtherContent,
): Promise<Set<Origin>> {
  const tops = new Set(added.map(topOf));
  const namesakes = new Map<string, Origin[]>();
  for (const origin of added)
    namesakes.set(origin.givenName, [...(namesakes.get(origin.givenName) ?? []), origin]);
  const superseded = new Set<Origin>();
  for (const old of open) {
    if (!tops.has(topOf(old))) continue;
    let isOver = !!old.blob && (await isGoneOrChanged(old.blob));
    for (const origin of namesakes.get(old.givenName) ?? [])
      isOver ||= await isSameFile(old, origin, hasOtherContent);
    if (isOver) superseded.add(old);
  }
  return superseded;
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
