// fzstd decodes, but does not look at a frame's checksum. So frames are found and verified here.
import { Decompress } from "fzstd";
import xxhash from "xxhash-wasm";

const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a50;
const RUN_LENGTH_BLOCK = 1;
/** A window of 2 GiB, which `zstd --long=31` asks for, is more than the decoder can address. */
const LARGEST_WINDOW_LOG = 30;

/** Where the frame at `start` ends, and the low half of its content's XXH64 if it has that. */
function measureFrame(bytes: DataView, start: number): { end: number; checksum?: number } {
  const need = (end: number) => {
    if (end > bytes.byteLength) throw new Error("the zstd stream is cut short");
  };
  need(start + 8);
  const magic = bytes.getUint32(start, true);
  if ((magic & ~0xf) === SKIPPABLE_MAGIC)
    return { end: start + 8 + bytes.getUint32(start + 4, true) };
  if (magic !== FRAME_MAGIC) throw new Error("other data follows a zstd frame");
  const flags = bytes.getUint8(start + 4);
  const isOneSegment = (flags & 0x20) !== 0;
  if (!isOneSegment && 10 + (bytes.getUint8(start + 5) >> 3) > LARGEST_WINDOW_LOG) {
    throw new Error("its window is above 1 GiB, so unpack it with `zstd -d --long=31`");
  }
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : Number(isOneSegment);
  let end = start + 5 + Number(!isOneSegment) + ((1 << (flags & 3)) >> 1) + sizeBytes;
  for (let isLast = false; !isLast; ) {
    need(end + 3);
    const header = bytes.getUint16(end, true) | (bytes.getUint8(end + 2) << 16);
    isLast = (header & 1) === 1;
    end += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
  }
  const hasChecksum = (flags & 4) !== 0;
  need(end + (hasChecksum ? 4 : 0));
  return hasChecksum ? { end: end + 4, checksum: bytes.getUint32(end, true) } : { end };
}

export async function decodeZstd(blob: Blob, receive: (chunk: Uint8Array) => void): Promise<void> {
  const { create64 } = await xxhash();
  const bytes = new DataView(await blob.arrayBuffer());
  for (let start = 0; start < bytes.byteLength; ) {
    const { end, checksum } = measureFrame(bytes, start);
    const hash = create64();
    if (bytes.getUint32(start, true) === FRAME_MAGIC) {
      new Decompress((chunk) => {
        hash.update(chunk);
        receive(chunk);
      }).push(new Uint8Array(bytes.buffer, start, end - start), true);
    }
    if (checksum !== undefined && BigInt.asUintN(32, hash.digest()) !== BigInt(checksum)) {
      throw new Error("the zstd stream does not match its checksum");
    }
    start = end;
  }
}
