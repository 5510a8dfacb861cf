import type { Input } from "./types.ts";

export type Bytes = Blob | ArrayBuffer | ArrayBufferView;

/** A `File`, or bytes with or without a name. */
export type Source = Bytes | { name: string; bytes: Bytes };

export function inputFromSource(source: Source): Input {
  if (typeof source !== "object" || source === null) {
    throw new TypeError(
      `a profile must be given as a File, a Blob or bytes, not as ${source === null ? "null" : `a ${typeof source}`}`,
    );
  }
  // Not `instanceof`, which fails for objects from another frame.
  const bytes =
    "bytes" in source && typeof source.bytes === "object" ? source.bytes : (source as Bytes);
  if (!("byteLength" in bytes) && !("stream" in bytes))
    throw new TypeError("a profile must be given as a File, a Blob or bytes");
  const name = "name" in source ? String(source.name) : "profile";
  return { name, blob: "stream" in bytes ? bytes : new Blob([bytes as BlobPart]) };
}

export function optionsIn<Options extends object>(given: Options): Options {
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new TypeError("options must be given as an object, or left out");
  return given;
}
