// The only file that touches the wasm module.
import createCore, { type MainModule } from "#core";
import { BadRequest } from "./errors.ts";
import type { Answer, DownloadName, QueryName, Request } from "./queries.ts";

const ANSWER_CHUNK_BYTES = 64 << 10;
/** Each chunk becomes a blob, and making one blocks the worker until the browser has answered. */
const DOWNLOAD_CHUNK_BYTES = 12 << 20;

function asJson(_key: string, value: unknown) {
  // A file's name can hold half a character, which UTF-8 cannot.
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\ufffd");
  // A count of one answer may be the length of the next range, and a range may have no end.
  const isLarge = typeof value === "bigint" || value === Infinity;
  return isLarge ? Math.min(Number(value), Number.MAX_SAFE_INTEGER) : value;
}

const revive = (_key: string, value: { $bigint?: string } | null) =>
  value?.$bigint === undefined ? value : BigInt(value.$bigint);

export class Core {
  readonly #module: MainModule;
  readonly #decoder = new TextDecoder();

  static start(compiled: WebAssembly.Module): Promise<Core> {
    return new Promise((resolve, fail) => {
      const instantiateWasm = (imports: WebAssembly.Imports, receive: (made: unknown) => void) =>
        WebAssembly.instantiate(compiled, imports).then(receive).catch(fail);
      createCore({ instantiateWasm }).then((module) => resolve(new Core(module)), fail);
    });
  }

  constructor(module: MainModule) {
    this.#module = module;
  }

  /** Room for the bytes that the next query takes, until any other call. Null if memory is short. */
  inbox(size: number): Uint8Array | null {
    return this.#module.reserve(size);
  }

  readLentFilesWith(read: Parameters<MainModule["readLentFilesWith"]>[0]): void {
    this.#module.readLentFilesWith(read);
  }

  /** `bytes` go into the inbox first. A large file is better read straight into it. */
  ask<Name extends QueryName>(
    name: Name,
    request: Request<Name>,
    bytes?: Uint8Array,
  ): Answer<Name> {
    if (bytes) this.inbox(bytes.length)?.set(bytes);
    let text = "";
    // It is ASCII, so no character spans two chunks.
    this.#send(name, request, ANSWER_CHUNK_BYTES, (chunk) => {
      text += this.#decoder.decode(chunk);
    });
    return JSON.parse(text, revive);
  }

  download<Name extends DownloadName>(name: Name, request: Request<Name>): Blob {
    const chunks: Blob[] = [];
    this.#send(name, request, DOWNLOAD_CHUNK_BYTES, (chunk) => {
      chunks.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
    });
    return new Blob(chunks);
  }

  /** Each chunk is a view of the module's memory, and lasts only for the call. */
  #send(name: string, request: unknown, chunkBytes: number, receive: (chunk: Uint8Array) => void) {
    const fault = this.#module.ask(name, JSON.stringify(request, asJson), receive, chunkBytes);
    if (fault) throw new BadRequest(fault);
  }
}
