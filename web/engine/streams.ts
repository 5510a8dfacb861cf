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

/** Follows each piece, so that no bytes pass for those of a neighbour that changed its size. */
const endMark = (index: number) => Uint8Array.of(0xfe, 0xed, 0xf1, 0x1e, 0xe0, 0x0f, index, ~index);

/** Each read takes the memory away, and gives it back as a new object. */
export interface Chunk {
  memory: ArrayBuffer;
}

export interface LanePiece {
  bytes: Blob;
  /** Read after the bytes, only so that the stream fails if this cannot be read. */
  probe?: Blob;
}

/** One stream of pieces. */
export class Lane {
  readonly #pieces: LanePiece[];
  readonly #reader: ReadableStreamBYOBReader;
  readonly #chunk: Chunk;
  #piecesRead = 0;

  constructor(pieces: LanePiece[], chunk: Chunk) {
    const parts = pieces.flatMap(({ bytes, probe }, index) => [bytes, probe ?? "", endMark(index)]);
    this.#pieces = pieces;
    this.#reader = new Blob(["-", ...parts]).stream().getReader({ mode: "byob" });
    this.#chunk = chunk;
    // A stream does nothing before its first read. If this one fails, so do the later ones.
    keptAlive(this.#reader, this.#reader.read(new Uint8Array(1))).catch(() => {});
  }

  /** With the next bytes of the piece, which has more. */
  async fill(buffer: Uint8Array): Promise<void> {
    buffer.set(await this.#next(buffer.length));
  }

  /** With the last bytes of the piece. */
  async finish(buffer: Uint8Array): Promise<void> {
    const index = this.#piecesRead++;
    const mark = endMark(index);
    const markAt = buffer.length + (this.#pieces[index]?.probe?.size ?? 0);
    const found = await this.#next(markAt + mark.length);
    if (mark.some((byte, at) => byte !== found[markAt + at]))
      throw new Error("a piece changed its size");
    buffer.set(found.subarray(0, buffer.length));
  }

  cancel(): void {
    this.#reader.cancel().catch(() => {});
  }

  /** The view lasts until the next read of any lane. */
  async #next(length: number): Promise<Uint8Array> {
    const chunk = this.#chunk;
    if (chunk.memory.byteLength < length) chunk.memory = new ArrayBuffer(length);
    for (let filled = 0; filled < length; ) {
      const min = length - filled;
      const read = this.#reader.read(new Uint8Array(chunk.memory, filled, min), { min });
      const { done, value } = await keptAlive(this.#reader, read);
      if (done) throw new Error("the stream ended early");
      filled += value.length;
      chunk.memory = value.buffer;
    }
    return new Uint8Array(chunk.memory, 0, length);
  }
}
