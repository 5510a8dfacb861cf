import { batchLength, JOB_BATCH_BYTES } from "./batches.ts";
import { Lane, type LanePiece, readAlone } from "./streams.ts";

const LANES = 4;
/** How far Chromium reads ahead for each stream. Then it waits, with the file open. */
const PIPE_BYTES = 2 << 20;
/** Cutting a piece out of a file blocks the worker, until the browser has answered. */
export const SMALLEST_PIECE_BYTES = PIPE_BYTES;
/** The pieces that are dealt to one set of lanes. */
export const PIECES_AT_ONCE = 96;
const CHUNK_BYTES = 1 << 19;

interface Host {
  piecesOfFile: number;
  /** A piece that ends this far into its lane gets a probe. */
  probesFrom: number;
  /** The next set is dealt when no more pieces than this are left of the last. */
  piecesLeft: number;
  bytesAtOnce: number;
}

/**
 * Only Chromium gets pieces, and more than a batch at a time: it compares a file's date whenever it
 * opens it. Firefox hides in a piece that the file has grown, and Node copies all that is dealt.
 */
export const HOSTS = {
  chromium: {
    piecesOfFile: LANES,
    probesFrom: PIPE_BYTES,
    piecesLeft: PIECES_AT_ONCE,
    bytesAtOnce: Infinity,
  },
  other: { piecesOfFile: 1, probesFrom: Infinity, piecesLeft: 0, bytesAtOnce: JOB_BATCH_BYTES },
} satisfies Record<string, Host>;

const HOST = globalThis.navigator?.userAgent.includes("Chrome") ? HOSTS.chromium : HOSTS.other;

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

/** A file can be overwritten while its stream waits. A byte more of it makes Chromium notice. */
function probed(pieces: Piece[], from: number, probes: Map<Blob, Blob>): LanePiece[] {
  let bytesSoFar = 0;
  return pieces.map(({ file, start, end }) => {
    const bytes = end - start === file.size ? file : file.slice(start, end);
    bytesSoFar += bytes.size;
    if (bytesSoFar < from) return { bytes };
    const probe = probes.get(file) ?? file.slice(0, 1);
    probes.set(file, probe);
    return { bytes, probe };
  });
}

/** A chunk of each piece in turn, so that the browser has room to refill every lane. */
async function readPieces(pieces: Required<Piece>[], buffer: Uint8Array): Promise<void> {
  for (let at = 0; pieces.some(({ start, end }) => start + at < end); at += CHUNK_BYTES) {
    for (const { start, end, lane } of pieces) {
      const rest = buffer.subarray(start + at, end);
      if (rest.length > CHUNK_BYTES) await lane.fill(rest.subarray(0, CHUNK_BYTES));
      else if (rest.length > 0) await lane.finish(rest);
    }
  }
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
  readonly #host: Host;
  #hasEnded = false;

  constructor(host: Host = HOST) {
    this.#host = host;
  }

  /** Files are read in the order in which they were expected, but any may be passed over. */
  expect(file: Blob): ReadFile {
    // A file that is gone can have a size of 0, and only a read of its own tells it from an empty one.
    if (file.size === 0) return (buffer) => readAlone(file, buffer);
    // The pieces of a file are read side by side, so each needs a lane of its own.
    const pieces = piecesOf(file, this.#host.piecesOfFile);
    this.#pieces.push(...pieces);
    return (buffer) =>
      this.#read(pieces, buffer).catch((error) =>
        this.#hasEnded ? Promise.reject(error) : readAlone(file, buffer),
      );
  }

  /** A read that is under way fails. */
  end(): void {
    this.#hasEnded = true;
    this.#giveUp(this.#pieces.length);
  }

  async #read(pieces: Piece[], buffer: Uint8Array): Promise<void> {
    this.#giveUp(this.#pieces.indexOf(pieces[0] as Piece));
    if (this.#dealt <= this.#host.piecesLeft) this.#deal();
    await readPieces(pieces as Required<Piece>[], buffer);
    this.#take(pieces.length);
  }

  #deal(): void {
    const pieces = this.#pieces.slice(this.#dealt, this.#dealt + PIECES_AT_ONCE);
    const sizes = pieces.map(({ start, end }) => end - start);
    pieces.length = batchLength(sizes, this.#host.bytesAtOnce);
    const probes = new Map<Blob, Blob>();
    for (let number = 0; number < Math.min(LANES, pieces.length); number++) {
      const own = pieces.filter((_, index) => index % LANES === number);
      const lane = new Lane(probed(own, this.#host.probesFrom, probes), this.#chunk);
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
