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

/** Chromium reads 2 MiB ahead for each stream. */
const LANES = 4;
/** Cutting a piece out of a file blocks the worker, until the browser has answered. */
export const SMALLEST_PIECE_BYTES = 2 << 20;
/** The pieces that are dealt to one set of lanes. */
export const PIECES_AT_ONCE = 96;
const CHUNK_BYTES = 1 << 19;
/** Chromium refuses a file that has changed. In Firefox, a piece of a file that has grown looks fine. */
const MAY_CUT_FILES = globalThis.navigator?.userAgent.includes("Chrome") ?? false;

/** Follows each piece, so that no bytes pass for those of a neighbour that changed its size. */
const endMark = (index: number) => Uint8Array.of(0xfe, 0xed, 0xf1, 0x1e, 0xe0, 0x0f, index, ~index);

/** Each read takes the memory away, and gives it back as a new object. */
interface Chunk {
  memory: ArrayBuffer;
}

/** One stream of pieces. */
class Lane {
  readonly #reader: ReadableStreamBYOBReader;
  readonly #chunk: Chunk;
  #piecesRead = 0;

  constructor(pieces: Blob[], chunk: Chunk) {
    this.#reader = new Blob(pieces.flatMap((piece, index) => [piece, endMark(index)]))
      .stream()
      .getReader({ mode: "byob" });
    this.#chunk = chunk;
  }

  async fill(buffer: Uint8Array): Promise<void> {
    const chunk = this.#chunk;
    if (chunk.memory.byteLength < buffer.length) chunk.memory = new ArrayBuffer(buffer.length);
    for (let filled = 0; filled < buffer.length; ) {
      const min = buffer.length - filled;
      const read = this.#reader.read(new Uint8Array(chunk.memory, 0, min), { min });
      const { done, value } = await keptAlive(this.#reader, read);
      if (done) throw new Error("the stream ended early");
      buffer.set(value, filled);
      filled += value.length;
      chunk.memory = value.buffer;
    }
  }

  async endPiece(): Promise<void> {
    const expected = endMark(this.#piecesRead++);
    const found = new Uint8Array(expected.length);
    await this.fill(found);
    if (found.some((byte, at) => byte !== expected[at]))
      throw new Error("a piece changed its size");
  }

  cancel(): void {
    this.#reader.cancel().catch(() => {});
  }
}

interface Piece {
  file: Blob;
  start: number;
  end: number;
  lane?: Lane;
}

function piecesOf(file: Blob, most: number): Piece[] {
  const length = Math.min(most, Math.max(1, Math.floor(file.size / SMALLEST_PIECE_BYTES)));
  const cut = (index: number) => Math.floor((file.size * index) / length);
  return Array.from({ length }, (_, index) => ({ file, start: cut(index), end: cut(index + 1) }));
}

const blobOf = ({ file, start, end }: Piece) =>
  end - start === file.size ? file : file.slice(start, end);

/** A chunk of each piece in turn, so that the browser has room to refill every lane. */
async function readPieces(pieces: Required<Piece>[], buffer: Uint8Array): Promise<void> {
  for (let at = 0; pieces.some(({ start, end }) => start + at < end); at += CHUNK_BYTES) {
    for (const { start, end, lane } of pieces) {
      await lane.fill(buffer.subarray(start, end).subarray(at, at + CHUNK_BYTES));
    }
  }
  for (const { lane } of pieces) await lane.endPiece();
}

/** Puts a file's bytes into a buffer of its size. */
export type ReadFile = (buffer: Uint8Array) => Promise<void>;

/**
 * Deals files, the large ones in pieces, to a few streams. So the browser reads on while the worker
 * computes, and needs neither a pipe for each file nor fresh memory for each chunk. A file whose
 * stream fails is read alone, which shows whose fault it was.
 */
export class ReadAhead {
  readonly #pieces: Piece[] = [];
  /** How many of the first pieces are in a lane. */
  #dealt = 0;
  readonly #chunk = { memory: new ArrayBuffer(0) };
  readonly #mostPieces: number;

  constructor(mayCutFiles = MAY_CUT_FILES) {
    // The pieces of a file are read side by side, so each needs a lane of its own.
    this.#mostPieces = mayCutFiles ? LANES : 1;
  }

  /** Files are read in the order in which they were expected, but any may be passed over. */
  expect(file: Blob): ReadFile {
    // A file that is gone can have a size of 0, and only a read of its own tells it from an empty one.
    if (file.size === 0) return (buffer) => readAlone(file, buffer);
    const pieces = piecesOf(file, this.#mostPieces);
    this.#pieces.push(...pieces);
    return (buffer) => this.#read(pieces, buffer).catch(() => readAlone(file, buffer));
  }

  end(): void {
    this.#giveUp(this.#pieces.length);
  }

  async #read(pieces: Piece[], buffer: Uint8Array): Promise<void> {
    this.#giveUp(this.#pieces.indexOf(pieces[0] as Piece));
    if (this.#dealt <= PIECES_AT_ONCE) this.#deal();
    await readPieces(pieces as Required<Piece>[], buffer);
    this.#take(pieces.length);
  }

  #deal(): void {
    const pieces = this.#pieces.slice(this.#dealt, this.#dealt + PIECES_AT_ONCE);
    for (let number = 0; number < Math.min(LANES, pieces.length); number++) {
      const own = pieces.filter((_, index) => index % LANES === number);
      const lane = new Lane(own.map(blobOf), this.#chunk);
      for (const piece of own) piece.lane = lane;
    }
    this.#dealt += pieces.length;
  }

  /** A lane whose piece was not read to its end is out of step. */
  #giveUp(count: number): void {
    for (const { lane } of this.#take(count)) lane?.cancel();
  }

  #take(count: number): Piece[] {
    const taken = this.#pieces.splice(0, count);
    this.#dealt = Math.max(0, this.#dealt - taken.length);
    return taken;
  }
}
