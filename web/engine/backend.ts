// The worker's side, and the only code that touches the wasm module.
import type { MainModule, Session } from "#core";
import {
  decodeCounters,
  decodeDetail,
  decodePage,
  decodeReport,
  decodeValueSites,
} from "./decode.ts";
import { messageOf } from "./errors.ts";
import type {
  Explanation,
  FileReport,
  HostFailure,
  Limits,
  Query,
  Range,
  Reader,
} from "./types.ts";

/** Every call names its file, so a new worker can carry on where a lost one stopped. */
export interface Handle {
  id: number;
  name: string;
  blob: Blob;
}

interface Slot {
  session: Session;
  /** The handle whose profile is open in the session. */
  holds?: number;
}

/** A file above this size gets the whole of wasm's memory to itself. */
const SHARED_MEMORY_FILE_BYTES = 128 << 20;

async function streamInto(buffer: Uint8Array, blob: Blob): Promise<void> {
  const reader = blob.stream().getReader();
  let filled = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    buffer.set(chunk.value, filled);
    filled += chunk.value.length;
  }
  // The buffer is reused, so a short read would leave another file's bytes in it.
  if (filled !== blob.size) throw new Error(`got ${filled} of ${blob.size} bytes`);
}

/** Calls must not overlap: one that grew the memory would detach the view being filled. */
export class Backend {
  readonly #core: MainModule;
  // Two sessions, so that checking other files does not close the profile being looked at.
  #checked: Slot;
  #viewed: Slot;

  constructor(core: MainModule) {
    this.#core = core;
    this.#checked = { session: new core.Session() };
    this.#viewed = { session: new core.Session() };
  }

  readers(): Reader[] {
    return JSON.parse(this.#core.readers());
  }

  limits(): Limits {
    return JSON.parse(this.#core.limits());
  }

  explain(code: string): Explanation {
    return JSON.parse(this.#core.explain(code));
  }

  hostFailure(name: string, size: number, kind: HostFailure, detail = ""): FileReport {
    return decodeReport(this.#core.hostFailure(name, size, kind, detail));
  }

  async check({ id, name, blob }: Handle, llvm: string): Promise<FileReport> {
    const failure = (kind: HostFailure, detail?: string) =>
      this.hostFailure(name, blob.size, kind, detail);
    if (blob.size > this.limits().file_bytes) return failure("too-large");
    if (blob.size > SHARED_MEMORY_FILE_BYTES) {
      this.#viewed.session.delete();
      this.#viewed = { session: new this.#core.Session() };
    }

    const slot = this.#checked;
    slot.holds = undefined;
    const buffer: Uint8Array | null = slot.session.reserve(blob.size);
    if (!buffer) return failure("out-of-memory");
    try {
      await streamInto(buffer, blob);
    } catch (error) {
      return failure("unreadable", messageOf(error));
    }
    const report = decodeReport(slot.session.open(name, llvm));
    if (report.summary) slot.holds = id;
    return report;
  }

  async functions(file: Handle, { search, sort, descending }: Query, { first, count }: Range) {
    const session = await this.#view(file);
    return decodePage(session.functions(search, sort, descending, first, count));
  }

  async functionDetail(file: Handle, id: number) {
    return decodeDetail((await this.#view(file)).functionDetail(id));
  }

  async counters(file: Handle, id: number, { first, count }: Range) {
    return decodeCounters((await this.#view(file)).counters(id, first, count));
  }

  async bitmap(file: Handle, id: number, { first, count }: Range): Promise<number[]> {
    return JSON.parse((await this.#view(file)).bitmap(id, first, count));
  }

  async valueSites(file: Handle, id: number, { first, count }: Range) {
    return decodeValueSites((await this.#view(file)).valueSites(id, first, count));
  }

  async #view(file: Handle): Promise<Session> {
    if (this.#viewed.holds === file.id) return this.#viewed.session;
    if (this.#checked.holds !== file.id) {
      const { summary, diagnostics } = await this.check(file, "");
      // It was readable when checked, so it has since changed on disk or memory has run short.
      if (!summary) throw new Error(diagnostics[0]?.message);
    }
    [this.#viewed, this.#checked] = [this.#checked, this.#viewed];
    return this.#viewed.session;
  }
}
