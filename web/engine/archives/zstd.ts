// libzstd, as the wasm that zstddec ships. That package's own wrapper fetches a data: URL, which a
// Content-Security-Policy would have to allow, and loops for ever on a damaged stream.
import zstddec from "zstddec/stream?raw";
import { CHUNK_BYTES, type Chunks } from "./chunks.ts";
import { Unsupported } from "./entry.ts";

interface Libzstd {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  ZSTD_createDCtx(): number;
  /** 0 at the end of a frame, and a negated ZSTD_ErrorCode on failure. */
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

/** The window that libzstd admits unless it is told otherwise, and the most it can in 32 bits. */
const DEFAULT_WINDOW_LIMIT = 2 ** 27 + 1;
const WINDOW_LIMIT = 2 ** 30;

function errorOf(code: number): Error {
  if (code === 10) return new Error("other data follows a zstd frame");
  if (code === 16) return new Unsupported("a zstd window above 1 GiB (`zstd --long=31`)");
  if (code === 22) return new Error("the zstd stream does not match its checksum");
  if (code === 32) return new Unsupported("a zstd dictionary");
  if (code === 64) return new Unsupported("a zstd window for which there is not enough memory");
  return new Error(`the zstd stream is damaged (libzstd's error ${code})`);
}

/** One for each stream, because wasm never gives back the memory of a large window. */
async function instantiate(): Promise<Libzstd> {
  const base64 = zstddec.split('const wasm = "')[1]?.split('"')[0] ?? "";
  const wasm = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const env = { emscripten_notify_memory_growth() {} };
  return (await WebAssembly.instantiate(wasm, { env })).instance.exports as unknown as Libzstd;
}

/** A ZSTD_inBuffer or ZSTD_outBuffer, with room for one chunk. */
function createBuffer({ memory, malloc }: Libzstd) {
  const [address, data] = [malloc(12), malloc(CHUNK_BYTES)];
  // Views are made anew, since growth of the memory detaches them.
  const fields = () => new Uint32Array(memory.buffer, address, 3);
  return {
    address,
    reset: (size: number) => fields().set([data, size, 0]),
    position: () => fields()[2] ?? 0,
    bytes: (size: number) => new Uint8Array(memory.buffer, data, size),
  };
}

/** Each chunk lasts until the next is asked for. */
export async function* decodeZstd(chunks: Chunks): Chunks {
  const zstd = await instantiate();
  const context = zstd.ZSTD_createDCtx();
  // This build does not export ZSTD_DCtx_setMaxWindowSize, which sets this one field.
  const fields = new Uint32Array(zstd.memory.buffer, context);
  fields[fields.indexOf(DEFAULT_WINDOW_LIMIT)] = WINDOW_LIMIT; // A test fails if this misses.

  const [input, output] = [createBuffer(zstd), createBuffer(zstd)];
  let status = 0;
  for await (const chunk of chunks) {
    input.bytes(chunk.length).set(chunk);
    input.reset(chunk.length);
    // libzstd leaves a frame's last byte unread until all of its output is taken.
    while (input.position() < chunk.length) {
      output.reset(CHUNK_BYTES);
      status = zstd.ZSTD_decompressStream(context, output.address, input.address);
      if (status < 0) throw errorOf(-status);
      yield output.bytes(output.position());
    }
  }
  if (status !== 0) throw new Error("the zstd stream is cut short");
}
