/** A second path to a file, which counts once. */
export interface ArchiveLink {
  path: string;
  target: string;
}

export type ArchiveEntry = ArchiveFile | ArchiveLink;

export interface ArchiveFile {
  /** The one entry of a compressed stream has none. */
  path?: string;
  /** As declared, which may be false. 0 if it is not. */
  size: number;
  /** Passes the bytes on as they are unpacked. A chunk is valid only during the call. */
  read(receive: (chunk: Uint8Array) => void): Promise<void>;
}

/** The archive may well be whole, but it uses what the message names. */
export class Unsupported extends Error {}
