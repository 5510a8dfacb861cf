import { fileNameOf, hasProfileExtension } from "../inputs.ts";
import { haveSameBytes } from "../reading.ts";
import type { Input } from "../types.ts";

type Whole = Extract<Input, { blob: Blob }>;

const isProfile = (input: Input): input is Whole =>
  "blob" in input && hasProfileExtension(input.name);
const keyOf = ({ name, blob }: Whole) => `${blob.size} ${fileNameOf(name)}`;

/** Whether the file is in the archive's folder, and in no archive but those around that. */
function liesBeside(archive: string, { name, archive: own }: Input): boolean {
  const folder = archive.slice(0, archive.lastIndexOf("/") + 1);
  return folder !== "" && name.startsWith(folder) && (!own || archive.startsWith(`${own}/`));
}

/** A build folder often has its runs once more, packed for an upload. Those are no further runs. */
export async function archivedCopiesAmong(inputs: readonly Input[]): Promise<Set<Input>> {
  const copies = new Set<Input>();
  if (!inputs.some(({ archive }) => archive?.includes("/"))) return copies;
  const alike = new Map<string, Whole[]>();
  for (const input of inputs.filter(isProfile)) {
    const group = alike.get(keyOf(input)) ?? [];
    group.push(input);
    alike.set(keyOf(input), group);
  }
  for (const group of alike.values()) {
    for (const packed of group) {
      const { archive } = packed;
      if (!archive?.includes("/")) continue;
      for (const other of group.filter((one) => liesBeside(archive, one))) {
        // A file that cannot be read gets its error later.
        if (!(await haveSameBytes(packed.blob, other.blob).catch(() => false))) continue;
        copies.add(packed);
        break;
      }
    }
  }
  return copies;
}
