// From what the browser hands over (picked files, a drop, folders) to a flat list of inputs.
import { messageOf } from "./errors.ts";
import type { Input } from "./types.ts";

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Folders list their files in no useful order. */
const sorted = (inputs: Input[]) => inputs.sort((a, b) => byName(a.name, b.name));

export function inputsFromFiles(files: Iterable<File>): Input[] {
  const all = [...files];
  const inputs = all.map((file) => ({ name: file.webkitRelativePath || file.name, blob: file }));
  return all[0]?.webkitRelativePath ? sorted(inputs) : inputs;
}

/** Call it during the drop event: afterwards the browser empties `transfer`. */
export async function inputsFromDrop(transfer: DataTransfer, signal: AbortSignal) {
  const items = [...transfer.items].map(async (item): Promise<Input[]> => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return sorted(await walk(entry, signal));
    const file = item.getAsFile();
    return file ? inputsFromFiles([file]) : [];
  });
  return (await Promise.all(items)).flat();
}

async function walk(entry: FileSystemEntry, signal: AbortSignal): Promise<Input[]> {
  const name = entry.fullPath.replace(/^\//, "");
  try {
    if (entry.isFile) {
      const file = entry as FileSystemFileEntry;
      return [{ name, blob: await new Promise<File>((done, fail) => file.file(done, fail)) }];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const found: Input[][] = [];
    for (;;) {
      signal.throwIfAborted();
      // Each call gives one batch, and an empty batch ends the folder.
      const batch = await new Promise<FileSystemEntry[]>((done, fail) =>
        reader.readEntries(done, fail),
      );
      if (batch.length === 0) return found.flat();
      found.push(...(await Promise.all(batch.map((child) => walk(child, signal)))));
    }
  } catch (error) {
    signal.throwIfAborted();
    return [{ name, unreadable: messageOf(error) }];
  }
}
