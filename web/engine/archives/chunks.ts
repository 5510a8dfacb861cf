export type Chunks = AsyncIterable<Uint8Array>;

export const CHUNK_BYTES = 1 << 20;

export async function* chunksOf(blob: Blob): Chunks {
  for (let at = 0; at < blob.size; at += CHUNK_BYTES) {
    yield new Uint8Array(await blob.slice(at, at + CHUNK_BYTES).arrayBuffer());
  }
}

/** Reads a sequence of chunks in amounts of the caller's choice. */
export class ChunkReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #rest: Uint8Array = new Uint8Array();

  constructor(chunks: Chunks) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  async hasMore(): Promise<boolean> {
    while (this.#rest.length === 0) {
      const next = await this.#chunks.next();
      if (next.done) return false;
      this.#rest = next.value;
    }
    return true;
  }

  async pass(size: number, receive: (chunk: Uint8Array) => void): Promise<void> {
    for (let left = size; left > 0; ) {
      if (!(await this.hasMore())) throw new Error("it is cut short");
      const chunk = this.#next(left);
      left -= chunk.length;
      receive(chunk);
    }
  }

  skip(size: number): Promise<void> {
    return this.pass(size, () => {});
  }

  /** Fewer bytes only at the end. */
  async takeUpTo(size: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(size);
    let at = 0;
    while (at < size && (await this.hasMore())) {
      const chunk = this.#next(size - at);
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes.subarray(0, at);
  }

  async take(size: number): Promise<Uint8Array> {
    const bytes = await this.takeUpTo(size);
    if (bytes.length < size) throw new Error("it is cut short");
    return bytes;
  }

  #next(most: number): Uint8Array {
    const chunk = this.#rest.subarray(0, most);
    this.#rest = this.#rest.subarray(chunk.length);
    return chunk;
  }
}
