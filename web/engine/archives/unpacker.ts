import { messageOf } from "../errors.ts";
import { hasProfileExtension } from "../inputs.ts";
import { readStarts, sizeOf } from "../reading.ts";
import type { Failure, Input, Limits } from "../types.ts";
import { type ContainerOf, entriesOf } from "./entries.ts";
import { type ArchiveFile, Unsupported } from "./entry.ts";
import { LostRuns } from "./lost-runs.ts";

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

const failed = (input: Input, failure: Failure) => ({
  name: input.name,
  size: sizeOf(input),
  failure,
});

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
  readonly #containerOf: ContainerOf;
  readonly #limits: Limits;
  readonly #found: Input[] = [];
  #entries = 0;
  #bytes = 0;

  constructor(containerOf: ContainerOf, limits: Limits) {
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
      this.#found.push(failed(archive, error.failure));
    }
    // Of the entries with one name, tar and unzip leave the last.
    const files = new Map(this.#found.map((one) => ["blob" in one ? one.name : one, one]));
    if (files.size > 0) return [...files.values()];
    if (archive.isFound) return [archive];
    return [failed(archive, { kind: "unreadable", detail: "the archive holds no files" })];
  }

  async #take(input: Input, depth: number): Promise<void> {
    const [start] = await readStarts([input]);
    const container = start && this.#containerOf(start);
    if (!container || !("blob" in input)) return void this.#found.push(input);
    // A build folder has archives of its own, such as a jar in a war. Left whole, they are set aside.
    const decline = (failure: Failure, hasProfiles = false) =>
      void this.#found.push(input.isFound && !hasProfiles ? input : failed(input, failure));
    if (depth >= this.#limits.archive_nesting) return decline({ kind: "archive-too-deep" });
    let [files, hasProfiles] = [0, false];
    const lost = new LostRuns();
    try {
      for await (const entry of entriesOf(container, input.blob, this.#containerOf)) {
        hasProfiles ||= hasProfileExtension(entry.path ?? "");
        if ("target" in entry) {
          this.#count();
          lost.addLink(entry);
          continue;
        }
        const blob = await this.#read(entry);
        if (entry.path === undefined) {
          // The content of a compressed stream is the file that the user gave.
          await this.#take({ ...input, blob }, depth + 1);
        } else {
          const path = relativePath(entry.path);
          const name = `${input.name}/${path}`;
          const file = { name, blob, isFound: true, archive: input.name };
          if (!isResourceFork(path)) {
            await lost.addFile(path, blob);
            await this.#take(file, depth + 1);
          }
        }
        files++;
      }
      lost.checkLinks();
    } catch (error) {
      if (error instanceof PastLimit) throw error;
      const facts = { amount: files, detail: messageOf(error) };
      if (error instanceof Unsupported)
        decline({ kind: "archive-unsupported", ...facts }, hasProfiles);
      else this.#found.push(failed(input, { kind: "archive-damaged", ...facts }));
    }
  }

  #count(): void {
    if (++this.#entries > this.#limits.files)
      throw new PastLimit({ kind: "too-many-files", amount: this.#entries });
  }

  async #read(entry: ArchiveFile): Promise<Blob> {
    this.#count();
    const { archive_bytes } = this.#limits;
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
