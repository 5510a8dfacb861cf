// From blobs into a given buffer, with no copy of a whole file on the way.

/** Chromium can collect a stream that only its own pending read refers to, which then never ends. */
const awaitedReaders = new Set<unknown>();

function keptAlive<T>(reader: unknown, read: Promise<T>): Promise<T> {
  awaitedReaders.add(reader);
  return read.finally(() => awaitedReaders.delete(reader));
}

/** Puts a file's bytes into a buffer of its size. */
export async function readAlone(blob: Blob, buffer: Uint8Array): Promise<void> {
  const reader = blob.stream().getReader();
  let filled = 0;
  for (;;) {
    const { done, value } = await keptAlive(reader, reader.read());
    if (done) break;
    buffer.set(value, filled);
    filled += value.length;
  }
  // The buffer is reused, so a short read would leave another file's bytes in it.
  if (filled !== blob.size) throw new Error(`got ${filled} of ${blob.size} bytes`);
}

const CHUNK_BYTES = 1 << 20;

/** Follows each file in the stream, so that no bytes pass for those of a neighbour that changed its size. */
const endMark = (index: number) => Uint8Array.of(0xfe, 0xed, 0xf1, 0x1e, 0xe0, 0x0f, index, ~index);

/**
 * Reads files through one stream and one reused chunk, which saves the browser a pipe for each
 * file and fresh memory for each chunk. Once that stream fails, the files are read alone, which
 * shows whose fault it was.
 */
export class JoinedFiles {
  readonly #blobs: Blob[];
  #reader?: ReadableStreamBYOBReader;
  #unread: Uint8Array<ArrayBuffer>;
  #next = 0;
  #hasEnded = false;

  constructor(blobs: Blob[]) {
    this.#blobs = blobs;
    this.#unread = new Uint8Array(blobs.length > 0 ? CHUNK_BYTES : 0).subarray(0, 0);
  }

  /** As `readAlone`. It is quick for the files in their order. */
  async read(blob: Blob, buffer: Uint8Array): Promise<void> {
    if (!this.#hasEnded && blob === this.#blobs[this.#next]) {
      if (await this.#readNext(buffer).catch(() => false)) return;
      this.end();
    }
    return readAlone(blob, buffer);
  }

  end(): void {
    this.#hasEnded = true;
    this.#reader?.cancel().catch(() => {});
  }

  async #readNext(buffer: Uint8Array): Promise<boolean> {
    const expected = endMark(this.#next++);
    const found = new Uint8Array(expected.length);
    const isWhole = (await this.#fill(buffer)) && (await this.#fill(found));
    return isWhole && found.every((byte, at) => byte === expected[at]);
  }

  async #fill(buffer: Uint8Array): Promise<boolean> {
    this.#reader ??= new Blob(this.#blobs.flatMap((blob, index) => [blob, endMark(index)]))
      .stream()
      .getReader({ mode: "byob" });
    for (let filled = 0; filled < buffer.length; ) {
      if (this.#unread.length === 0) {
        const chunk = new Uint8Array(this.#unread.buffer);
        const { done, value } = await keptAlive(this.#reader, this.#reader.read(chunk));
        if (done) return false;
        this.#unread = value;
      }
      const part = this.#unread.subarray(0, buffer.length - filled);
      buffer.set(part, filled);
      filled += part.length;
      this.#unread = this.#unread.subarray(part.length);
    }
    return true;
  }
}
