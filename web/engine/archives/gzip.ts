// Not DecompressionStream: browsers refuse a second member, and the zeros that pad a piped archive.
import {
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from "pako";
import { CHUNK_BYTES, type Chunks } from "./chunks.ts";

/** zlib's number for a window of 32 KiB inside a gzip header and trailer. */
const GZIP_WINDOW_BITS = 15 + 16;

/** The content of every member in turn. Zeros after a member are padding. */
export async function* gunzip(chunks: Chunks): Chunks {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW_BITS);
  let isInMember = false;
  for await (const input of chunks) {
    stream.input = input;
    stream.next_in = 0;
    // A member's trailer is read after its last output, so none is left when the input runs out.
    while (stream.next_in < input.length) {
      if (!isInMember && input[stream.next_in] === 0) {
        stream.next_in++;
        continue;
      }
      if (stream.avail_out === 0) {
        stream.output = new Uint8Array(CHUNK_BYTES);
        stream.next_out = 0;
        stream.avail_out = CHUNK_BYTES;
      }
      stream.avail_in = input.length - stream.next_in;
      const start = stream.next_out;
      const status = zlibInflate(stream, Z_NO_FLUSH);
      if (status !== Z_OK && status !== Z_STREAM_END) {
        throw new Error(`the gzip stream is damaged (${stream.msg})`);
      }
      yield stream.output.subarray(start, stream.next_out);
      isInMember = status !== Z_STREAM_END;
      if (!isInMember) zlibInflateReset(stream);
    }
  }
  if (isInMember) throw new Error("the gzip stream is cut short");
}
