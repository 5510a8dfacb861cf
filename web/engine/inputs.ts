// From what the browser hands over (picked files, a drop, folders) to a flat list of inputs.
import { messageOf } from "./errors.ts";
import type { Input } from "./types.ts";

/** Chromium answers all waiting requests for files in one task, which would freeze the page. */
const ENTRIES_AT_ONCE = 64;

export const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Folders list their files in no useful order. */
const sorted = (inputs: Input[]) => inputs.sort((a, b) => byName(a.name, b.name));

export const fileNameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Such a file is always an input, so a large drop need not look into it. */
export const hasProfileExtension = (name: string) => /\.prof(raw|data|text)$/.test(name);

/** Of a sample or a raw heap profile, which can lie in a build folder and say nothing of coverage. */
export const hasUncountedExtension = (name: string) => /\.(afdo|memprofraw)$/.test(name);

/** Of the languages that LLVM instruments. A found file with such a name is not looked into. */
export const hasSourceExtension = (name: string) =>
  /\.(c|cc|cpp|cppm|cxx|cu|def|h|hh|hpp|hxx|inc|inl|ipp|m|mm|rs|swift|tcc)$/i.test(name);

export const hasPatchExtension = (name: string) => /\.(patch|diff)$/i.test(name);

export function inputsFromFiles(files: Iterable<File>, areAmongOthers = false): Input[] {
  const all = [...files];
  const inputs = all.map((file) => ({
    name: file.webkitRelativePath || file.name,
    blob: file,
    isFound: areAmongOthers || all.length > 1 || !!file.webkitRelativePath,
  }));
  return all[0]?.webkitRelativePath ? sorted(inputs) : inputs;
}

/** Call it during the drop event: afterwards the browser empties `transfer`. */
export async function inputsFromDrop(transfer: DataTransfer, signal: AbortSignal) {
  const files = [...transfer.files];
  // The browser blocks the page to say whether an item is a folder.
  if (files.length > ENTRIES_AT_ONCE && files.every(({ name }) => hasProfileExtension(name)))
    return inputsFromFiles(files);
  const items = [...transfer.items].map(async (item): Promise<Input[]> => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return sorted(await walk(entry, signal));
    const file = item.getAsFile();
    return file ? inputsFromFiles([file], files.length > 1) : [];
  });
  return (await Promise.all(items)).flat();
}

async function walk(entry: FileSystemEntry, signal: AbortSignal): Promise<Input[]> {
  const name = entry.fullPath.replace(/^\//, "");
  try {
    if (entry.isFile) {
      const file = entry as FileSystemFileEntry;
      return [
        {
          name,
          blob: await new Promise<File>((done, fail) => file.file(done, fail)),
          isFound: true,
        },
      ];
    }
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    const found: Input[][] = [];
    for (let first = 0; first < children.length; first += ENTRIES_AT_ONCE) {
      signal.throwIfAborted();
      const some = children.slice(first, first + ENTRIES_AT_ONCE);
      found.push(...(await Promise.all(some.map((child) => walk(child, signal)))));
    }
    return found.flat();
  } catch (error) {
    signal.throwIfAborted();
    return [{ name, failure: { kind: "unreadable", detail: messageOf(error) } }];
  }
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const batches: FileSystemEntry[][] = [];
  // An empty batch ends the folder.
  while (batches.at(-1)?.length !== 0) {
    batches.push(await new Promise((done, fail) => reader.readEntries(done, fail)));
  }
  return batches.flat();
}
