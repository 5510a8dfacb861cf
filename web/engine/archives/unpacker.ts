import { messageOf } from "../errors.ts";
import { readStarts } from "../reading.ts";
import type { Failure, Input, Limits } from "../types.ts";
import { entriesOf } from "./entries.ts";
import { type ArchiveEntry, Unsupported } from "./entry.ts";

/** Bytes are handed to the browser in pieces of this size, which it can keep on disk. */
const PIECE_BYTES = 16 << 20;

/** What macOS adds to an archive for each file. */
const isResourceFork = (path: string) => /(^|\/)(__MACOSX\/|\._)/.test(path);

/** As tar and unzip name what they extract, so that no name leads out of its archive. */
const relativePath = (path: string) =>
  path
    .split(/[/\\]/)
    .filter((part) => !["", ".", ".."].includes(part))
    .join("/");

/** Ends the unpacking of the outermost archive. */
class PastLimit extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.kind);
    this.failure = failure;
  }
}

/** Unpacks one archive, and those inside it, within the limits. */
export class Unpacker {
  readonly #containerOf: (start: Uint8Array) => string;
  readonly #limits: Limits;
  readonly #found: Input[] = [];
  #entries = 0;
  #bytes = 0;

  constructor(containerOf: (start: Uint8Array) => string, limits: Limits) {
    this.#containerOf = containerOf;
    this.#limits = limits;
  }

  /** A fault is one more input, named after the archive. What came before it is kept. */
  async unpack(archive: Input): Promise<Input[]> {
    try {
      await this.#take(archive, 0);
    } catch (error) {
      if (!(error instanceof PastLimit)) throw error;
      // Its files alone would fill a drop.
      if (error.failure.kind === "too-many-files") this.#found.length = 0;
      this.#found.push({ name: archive.name, failure: error.failure });
    }
    if (this.#found.length > 0) return this.#found;
    if (archive.isFound) return [archive];
    return [
      { name: archive.name, failure: { kind: "unreadable", detail: "the archive holds no files" } },
    ];
  }

  async #take(input: Input, depth: number, isInStream = false): Promise<void> {
    const [start] = await readStarts([input]);
    const container = start && this.#containerOf(start);
    if (!container || !("blob" in input)) return void this.#found.push(input);
    // A .tar.zst is one archive, as a .tar.gz is.
    const level = isInStream && container === "tar" ? depth : depth + 1;
    if (level > this.#limits.archive_nesting) {
      return void this.#found.push({ name: input.name, failure: { kind: "archive-too-deep" } });
    }
    let files = 0;
    try {
      for await (const entry of entriesOf(container, input.blob)) {
        const blob = await this.#read(entry);
        if (entry.path === undefined) {
          // The content of a compressed stream is the file that the user gave.
          await this.#take({ ...input, blob }, level, true);
        } else {
          const path = relativePath(entry.path);
          const name = `${input.name}/${path}`;
          if (!isResourceFork(path)) await this.#take({ name, blob, isFound: true }, level);
        }
        files++;
      }
    } catch (error) {
      if (error instanceof PastLimit) throw error;
      const kind = error instanceof Unsupported ? "archive-unsupported" : "archive-damaged";
      this.#found.push({
        name: input.name,
        failure: { kind, amount: files, detail: messageOf(error) },
      });
    }
  }

  async #read(entry: ArchiveEntry): Promise<Blob> {
    const { files, archive_bytes } = this.#limits;
    if (++this.#entries > files)
      throw new PastLimit({ kind: "too-many-files", amount: this.#entries });
    const admit = (amount: number) => {
      if (amount > archive_bytes) throw new PastLimit({ kind: "archive-too-large", amount });
    };
    admit(this.#bytes + entry.size);
    const pieces: Blob[] = [];
    let chunks: BlobPart[] = [];
    let held = 0;
    await entry.read((chunk) => {
      this.#bytes += chunk.length;
      admit(this.#bytes);
      chunks.push(chunk.slice());
      held += chunk.length;
      if (held < PIECE_BYTES) return;
      pieces.push(new Blob(chunks));
      [chunks, held] = [[], 0];
    });
    return new Blob([...pieces, ...chunks]);
  }
}
