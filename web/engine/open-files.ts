// In the worker: which files are decoded in wasm's memory, and getting bytes into it.
import type { Comparison, MainModule, Session } from "#core";
import type { CompareOptions } from "./analysis-types.ts";
import { decodeReport } from "./decode.ts";
import { messageOf } from "./errors.ts";
import { FileStream, sizeOf } from "./reading.ts";
import type { Failure, FileReport, Input, Limits } from "./types.ts";

/** Every call names its file, so a new worker can carry on where a lost one stopped. */
export type Handle = Input & { id: number };

export interface Pair extends CompareOptions {
  base: Handle;
  next: Handle;
}

interface Compared {
  comparison: Comparison;
  files: string;
  options?: string;
  verdict?: string;
}

/** A file above this size gets the whole of wasm's memory to itself. */
const SHARED_MEMORY_FILE_BYTES = 128 << 20;

function errorOf({ diagnostics: [fault] }: FileReport): Error {
  return new Error([fault?.message, fault?.advice[0]].filter(Boolean).join(": "));
}

export class OpenFiles {
  readonly #core: MainModule;
  readonly #limits: Limits;
  #session: Session;
  /** The id of the file that is open in the session. */
  #openId?: number;
  #compared?: Compared;

  constructor(core: MainModule, limits: Limits) {
    this.#core = core;
    this.#limits = limits;
    this.#session = new core.Session();
  }

  failureReport(
    name: string,
    size: number,
    { kind, amount = size, detail = "" }: Failure,
  ): FileReport {
    return decodeReport(this.#core.hostFailure(name, size, kind, amount, detail));
  }

  /** Puts an input's bytes where `owner` wants them. */
  async load(
    owner: Pick<Session, "reserve">,
    input: Input,
    stream?: FileStream,
  ): Promise<Failure | undefined> {
    if (!("blob" in input)) return input.failure;
    const { size } = input.blob;
    if (size > this.#limits.file_bytes) return { kind: "too-large" };
    if (size > SHARED_MEMORY_FILE_BYTES) this.#closeOthers(owner);
    const buffer: Uint8Array | null = owner.reserve(size);
    if (!buffer) return { kind: "out-of-memory" };
    try {
      await (stream ?? new FileStream(input.blob)).readInto(buffer);
    } catch (error) {
      // All that Chromium says of it is "network error".
      return { kind: "file-changed", detail: messageOf(error) };
    }
  }

  /** Leaves the file open. */
  async check(
    file: Input & { id?: number },
    llvm = "",
    isAmongOthers = false,
    stream?: FileStream,
  ): Promise<FileReport> {
    this.#openId = undefined;
    const failure = await this.load(this.#session, file, stream);
    if (failure) return this.failureReport(file.name, sizeOf(file), failure);
    this.#openId = file.id;
    return decodeReport(this.#session.open(file.name, llvm, isAmongOthers));
  }

  async view(file: Handle): Promise<Session> {
    if (this.#openId !== file.id) {
      const report = await this.check(file);
      // It has changed on disk since it was checked, or memory has run short.
      if (this.#openId !== file.id) throw errorOf(report);
    }
    return this.#session;
  }

  async compare({ base, next, layer, minOverlap = -1, minTotal = -1 }: Pair): Promise<Compared> {
    const files = `${base.id} ${next.id}`;
    if (this.#compared?.files !== files) {
      this.#closeComparison();
      const comparison = new this.#core.Comparison();
      this.#compared = { comparison, files: "" };
      for (const file of [base, next]) {
        const failure = await this.load(comparison, file);
        if (failure) throw errorOf(this.failureReport(file.name, sizeOf(file), failure));
        comparison.add(file.name);
      }
      this.#compared.files = files;
    }
    const options = `${layer} ${minOverlap} ${minTotal}`;
    if (this.#compared.options !== options) {
      this.#compared.verdict = this.#compared.comparison.compare(layer ?? "", minOverlap, minTotal);
      this.#compared.options = options;
    }
    return this.#compared;
  }

  #closeOthers(kept: unknown): void {
    if (this.#compared?.comparison !== kept) this.#closeComparison();
    if (this.#session === kept) return;
    this.#session.delete();
    this.#session = new this.#core.Session();
    this.#openId = undefined;
  }

  #closeComparison(): void {
    this.#compared?.comparison.delete();
    this.#compared = undefined;
  }
}
