// Each kind of archive as a sequence of entries. The libraries load when one is first needed.
export interface ArchiveEntry {
  /** Empty for the one entry of a compressed stream. */
  path: string;
  /** As declared, which may be false. 0 if it is not. */
  size: number;
  /** Passes the bytes on as they are unpacked. */
  read(receive: (chunk: Uint8Array) => void): Promise<void>;
}

const sinkOf = (write: (chunk: Uint8Array) => void) => new WritableStream<Uint8Array>({ write });

async function* zipEntries(blob: Blob): AsyncGenerator<ArchiveEntry> {
  const { BlobReader, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const reader = new ZipReader(new BlobReader(blob), {
    useWebWorkers: false,
    checkSignature: true,
  });
  for await (const entry of reader.getEntriesGenerator()) {
    if (entry.directory) continue;
    yield {
      path: entry.filename,
      size: entry.uncompressedSize,
      read: async (receive) => void (await entry.getData(sinkOf(receive))),
    };
  }
}

async function* tarEntries(bytes: ReadableStream<Uint8Array>): AsyncGenerator<ArchiveEntry> {
  const { createTarDecoder } = await import("modern-tar");
  const reader = bytes.pipeThrough(createTarDecoder({ strict: true })).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const { header, body } = next.value;
      // A link is a second path to a file, which counts once.
      if (header.type !== "file") await body.cancel();
      else
        yield {
          path: header.name,
          size: header.size,
          read: (receive) => body.pipeTo(sinkOf(receive)),
        };
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function* zstdEntries(blob: Blob): AsyncGenerator<ArchiveEntry> {
  const { decodeZstd } = await import("./zstd.ts");
  yield { path: "", size: 0, read: (receive) => decodeZstd(blob, receive) };
}

/** `container` is the core's word for what the blob is. */
export function entriesOf(container: string, blob: Blob): AsyncGenerator<ArchiveEntry> {
  if (container === "zip") return zipEntries(blob);
  if (container === "zstd") return zstdEntries(blob);
  return tarEntries(
    container === "tar"
      ? blob.stream()
      : blob.stream().pipeThrough(new DecompressionStream("gzip")),
  );
}
