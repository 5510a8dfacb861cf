// From blobs to bytes, in the same way in every browser and in Node.
import type { Input } from "./types.ts";

/** Asking can block on the disk, so the page leaves it to the worker. */
export const sizeOf = (input: Input) => ("blob" in input ? input.blob.size : (input.size ?? 0));

export const dateOf = (blob: Blob) => (blob as File).lastModified;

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

/** Chromium can collect a stream that only its own pending read refers to, which then never ends. */
const activeReaders = new Set<unknown>();

/** Fresh memory for each chunk would slow a large merge, so it is reused where the browser can. */
function readerOf(stream: ReadableStream<Uint8Array>): ReadableStreamBYOBReader {
  try {
    return stream.getReader({ mode: "byob" });
  } catch {
    // It ignores the memory that it is offered.
    return stream.getReader() as unknown as ReadableStreamBYOBReader;
  }
}

const FIRST_CHUNK_BYTES = 32 << 10;
const CHUNK_BYTES = 512 << 10;

/** A file that is being read. It must be read to its end, or cancelled. */
export class FileStream {
  readonly #reader: ReadableStreamBYOBReader;
  readonly #first: Promise<ReadableStreamReadResult<Uint8Array>>;

  constructor(blob: Blob) {
    this.#reader = readerOf(blob.stream());
    activeReaders.add(this.#reader);
    // The browser opens the file at the first read. A failure is for `readInto` to tell.
    this.#first = this.#reader.read(new Uint8Array(FIRST_CHUNK_BYTES));
    this.#first.catch(() => {});
  }

  /** Fails unless the file still has the size of the buffer. */
  async readInto(buffer: Uint8Array): Promise<void> {
    let filled = 0;
    try {
      for (let { done, value } = await this.#first; value && !done; ) {
        buffer.set(value, filled);
        filled += value.length;
        const wanted = Math.min(CHUNK_BYTES, buffer.length - filled + 1);
        const memory = value.buffer.byteLength < wanted ? new ArrayBuffer(wanted) : value.buffer;
        ({ done, value } = await this.#reader.read(new Uint8Array(memory as ArrayBuffer)));
      }
    } finally {
      this.cancel();
    }
    // The buffer is reused, so a short read would leave another file's bytes in it.
    if (filled !== buffer.length) throw new Error(`got ${filled} of ${buffer.length} bytes`);
  }

  cancel(): void {
    activeReaders.delete(this.#reader);
    this.#reader.cancel().catch(() => {});
  }
}

const FILES_AHEAD = 8;
/** Some browsers hold all of a file whose stream is open. */
const BYTES_AHEAD = 32 << 20;

/** Opens the next few files early, so that the browser reads while the worker computes. */
export async function* readAhead<T extends Input>(inputs: AsyncIterable<T>) {
  const opened: { input: T; stream?: FileStream }[] = [];
  const hasRoomFor = (next: Input) =>
    opened.length < FILES_AHEAD &&
    opened.reduce((bytes, { input }) => bytes + sizeOf(input), sizeOf(next)) <= BYTES_AHEAD;
  function* first() {
    yield* opened.slice(0, 1);
    opened.shift()?.stream?.cancel();
  }
  try {
    for await (const input of inputs) {
      while (opened.length > 0 && !hasRoomFor(input)) yield* first();
      const fits = "blob" in input && hasRoomFor(input);
      opened.push({ input, stream: fits ? new FileStream(input.blob) : undefined });
    }
    while (opened.length > 0) yield* first();
  } finally {
    for (const { stream } of opened) stream?.cancel();
  }
}

/** Enough to see into the first block of a gzip stream. */
const START_BYTES = 4096;

/** The first bytes of each input that can be read. */
export function readStarts(
  inputs: Input[],
  size = START_BYTES,
): Promise<(Uint8Array | undefined)[]> {
  const startOf = async (input: Input) =>
    "blob" in input ? new Uint8Array(await input.blob.slice(0, size).arrayBuffer()) : undefined;
  return Promise.all(inputs.map((input) => startOf(input).catch(() => undefined)));
}
