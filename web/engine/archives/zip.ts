import {
  BlobReader,
  ERR_ENCRYPTED_CENTRAL_DIRECTORY,
  ERR_SPLIT_ZIP_FILE,
  TextWriter,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { messageOf } from "../errors.ts";
import { type ArchiveEntry, Unsupported } from "./entry.ts";

const [STORED, DEFLATED] = [0, 8];
/** No file system has a link with a longer target. */
const LONGEST_PATH = 32_767;
const METHODS: Record<number, string> = {
  9: "Deflate64",
  12: "bzip2",
  14: "LZMA",
  93: "zstd",
  95: "xz",
  98: "PPMd",
};

export async function* zipEntries(blob: Blob): AsyncGenerator<ArchiveEntry> {
  const reader = new ZipReader(new BlobReader(blob), {
    useWebWorkers: false,
    checkSignature: true,
    // A name is only a label here: nothing is written to a disk.
    filenameValidation: "tolerant",
  });
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory) continue;
      if (entry.symlink) {
        if (entry.uncompressedSize <= LONGEST_PATH)
          yield { path: entry.filename, target: await entry.getData(new TextWriter()) };
        continue;
      }
      yield {
        path: entry.filename,
        size: entry.uncompressedSize,
        async read(write) {
          if (entry.encrypted) throw new Unsupported("encryption");
          const method = entry.compressionMethod;
          if (method !== STORED && method !== DEFLATED)
            throw new Unsupported(`the zip compression method ${METHODS[method] ?? method}`);
          await entry.getData(new WritableStream({ write }));
        },
      };
    }
  } catch (error) {
    if (messageOf(error) === ERR_SPLIT_ZIP_FILE) throw new Unsupported("several volumes");
    if (messageOf(error) === ERR_ENCRYPTED_CENTRAL_DIRECTORY) throw new Unsupported("encryption");
    throw error;
  }
}
