// In the worker: which files are decoded in wasm's memory, and getting bytes into it.
import type { Comparison, MainModule, Session } from "#core";
import type { CompareOptions } from "./analysis-types.ts";
import { sizeOf } from "./batches.ts";
import { decodeReport } from "./decode.ts";
import { messageOf } from "./errors.ts";
import type { ReadFile } from "./read-ahead.ts";
import { readAlone } from "./streams.ts";
import type { Failure, FileReport, Input, Limits } from "./types.ts";

/** Every call names its file, so a new worker can carry on where a lost one stopped. */
export type Handle = Input & { id: number };

export interface Pair extends CompareOptions {
  base: Handle;
  next: Handle;
}

interface Slot {
  session: Session;
  /** The handle whose file is open in the session. */
  holds?: number;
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
  // Two sessions, so that checking other files does not close the profile being looked at.
  #checked: Slot;
  #viewed: Slot;
  #compared?: Compared;

  constructor(core: MainModule, limits: Limits) {
    this.#core = core;
    this.#limits = limits;
    this.#checked = { session: new core.Session() };
    this.#viewed = { session: new core.Session() };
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
    read?: ReadFile,
  ): Promise<Failure | undefined> {
    if (!("blob" in input)) return input.failure;
    const { size } = input.blob;
    if (size > this.#limits.file_bytes) return { kind: "too-large" };
    if (size > SHARED_MEMORY_FILE_BYTES) this.closeAll(owner);
    const buffer: Uint8Array | null = owner.reserve(size);
    if (!buffer) return { kind: "out-of-memory" };
    try {
      await (read?.(buffer) ?? readAlone(input.blob, buffer));
    } catch (error) {
      // All that Chromium says of it is "network error".
      return { kind: "file-changed", detail: messageOf(error) };
    }
  }

  async check(
    file: Handle,
    llvm: string,
    isAmongOthers = false,
    read?: ReadFile,
  ): Promise<FileReport> {
    const slot = this.#checked;
    slot.holds = undefined;
    const failure = await this.load(slot.session, file, read);
    if (failure) return this.failureReport(file.name, sizeOf(file), failure);
    const report = decodeReport(slot.session.open(file.name, llvm, isAmongOthers));
    slot.holds = file.id;
    return report;
  }

  async view(file: Handle): Promise<Session> {
    if (this.#viewed.holds === file.id) return this.#viewed.session;
    if (this.#checked.holds !== file.id) {
      const report = await this.check(file, "");
      // It has changed on disk since it was checked, or memory has run short.
      if (this.#checked.holds !== file.id) throw errorOf(report);
    }
    [this.#viewed, this.#checked] = [this.#checked, this.#viewed];
    return this.#viewed.session;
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

  closeAll(except?: unknown): void {
    if (this.#compared?.comparison !== except) this.#closeComparison();
    for (const slot of [this.#viewed, this.#checked]) {
      if (slot.session === except) continue;
      slot.session.delete();
      slot.session = new this.#core.Session();
      slot.holds = undefined;
    }
  }

  #closeComparison(): void {
    this.#compared?.comparison.delete();
    this.#compared = undefined;
  }
}
