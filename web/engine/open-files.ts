// In the worker: which files are open in the core, and getting their bytes into it.

import type { Core } from "./core.ts";
import { messageOf } from "./errors.ts";
import type { Lender } from "./lender.ts";
import type { FileSubject } from "./queries.ts";
import { dateOf, FileStream, sizeOf } from "./reading.ts";
import type {
  Delivery,
  ExamineSettings,
  Failure,
  FileReport,
  Input,
  Limits,
  Loan,
  OpenedProgram,
} from "./types.ts";

/** Every call names its file, so a new worker can carry on where a lost one stopped. */
export type Handle = Input & { id: number };

/** The ids of the core's documents. The page looks at one of each at a time. */
const [PROFILE, PROGRAM, BASE, NEXT] = [0, 1, 2, 3];
const PAIR = [BASE, NEXT];

/** A file above this size gets the whole of wasm's memory to itself. */
const SHARED_MEMORY_FILE_BYTES = 128 << 20;

export class OpenFiles {
  readonly #core: Core;
  readonly #limits: Limits;
  /** For each open document, the id of its handle. */
  readonly #open = new Map<number, number>();

  readonly #lender: Lender;
  #names = { lenders: new Set<number>(), areComplete: false };
  #correlated: { key: string; loans: Loan[] } = { key: "", loans: [] };

  constructor(core: Core, limits: Limits, lender: Lender) {
    this.#lender = lender;
    this.#core = core;
    this.#limits = limits;
  }

  /** Puts an input's bytes into the inbox, and gives what the next query must be told of it. */
  async deliver(input: Input, stream?: FileStream): Promise<Delivery> {
    if (input.programs) await this.#correlateWith(input.programs);
    const failure = "blob" in input ? await this.#fill(input.blob, stream) : input.failure;
    return { name: input.name, size: sizeOf(input), failure };
  }

  /** Leaves the profile open. */
  async examine(file: Handle, settings: ExamineSettings, document = PROFILE): Promise<FileReport> {
    this.#close(document);
    if (sizeOf(file) > SHARED_MEMORY_FILE_BYTES) {
      const kept = PAIR.includes(document) ? PAIR : [];
      for (const other of this.#open.keys()) if (!kept.includes(other)) this.#close(other);
    }
    const delivery = await this.deliver(file);
    const report = this.#core.ask("examine", { ...delivery, ...settings, file: document });
    if (!delivery.failure) this.#open.set(document, file.id);
    return report;
  }

  /** Reads the ranges that the core wants, and leaves the program open. */
  async openProgram(file: Handle): Promise<OpenedProgram | Failure> {
    this.#close(PROGRAM);
    if (!("blob" in file)) return file.failure;
    const { name, blob, isFound } = file;
    let step = this.#core.ask("openProgram", { file: PROGRAM, name, size: blob.size, isFound });
    while (!("report" in step)) {
      const failure = await this.#fill(blob.slice(step.offset, step.offset + step.length));
      if (failure) return failure;
      step = this.#core.ask("continueProgram", {});
    }
    this.#open.set(PROGRAM, file.id);
    return step;
  }

  /** Opens what is not open yet, and gives the fields by which a request names it. */
  async select(subject: FileSubject<Handle>) {
    if ("profile" in subject) {
      const file = await this.#profile(subject.profile, PROFILE);
      await this.#lendNames(subject.namesFrom ?? []);
      return { file };
    }
    if ("program" in subject) return { file: await this.#program(subject.program) };
    const base = await this.#profile(subject.base, BASE);
    return { base, new: await this.#profile(subject.next, NEXT), options: subject.options };
  }

  async #profile(file: Handle, document: number): Promise<number> {
    if (this.#open.get(document) === file.id) return document;
    const report = await this.examine(file, { toCompare: PAIR.includes(document) }, document);
    if (!this.#open.has(document)) throw errorOf(report);
    return document;
  }

  /** To the open heap profile, until it has them all. */
  async #lendNames(lenders: readonly Handle[]): Promise<void> {
    for (const file of lenders) {
      if (this.#names.areComplete || this.#names.lenders.has(file.id)) continue;
      this.#names.lenders.add(file.id);
      const loans = await this.#lender.lend([file]);
      this.#names.areComplete = this.#core.ask("takeHeapNames", {
        file: PROFILE,
        lender: loans[0],
      });
      this.#lender.takeBack(loans);
    }
  }

  async #program(file: Handle): Promise<number> {
    if (this.#open.get(PROGRAM) === file.id) return PROGRAM;
    const outcome = await this.openProgram(file);
    if ("report" in outcome) return PROGRAM;
    throw errorOf(this.#core.ask("examine", { size: sizeOf(file), failure: outcome }));
  }

  async #correlateWith(programs: readonly Input[]): Promise<void> {
    // Each message brings other objects for the same files.
    const key = JSON.stringify(
      programs.map((file) => [file.name, sizeOf(file), "blob" in file && dateOf(file.blob)]),
    );
    if (key === this.#correlated.key) return;
    this.#lender.takeBack(this.#correlated.loans);
    this.#correlated = { key, loans: await this.#lender.lend(programs) };
    this.#core.ask("correlateWith", { programs: this.#correlated.loans });
  }

  async #fill(blob: Blob, stream?: FileStream): Promise<Failure | undefined> {
    if (blob.size > this.#limits.file_bytes) return { kind: "too-large" };
    const inbox = this.#core.inbox(blob.size);
    if (!inbox) return { kind: "out-of-memory" };
    try {
      await (stream ?? new FileStream(blob)).readInto(inbox);
    } catch (error) {
      // All that Chromium says of it is "network error".
      return { kind: "file-changed", detail: messageOf(error) };
    }
  }

  #close(document: number): void {
    this.#core.ask("close", { file: document });
    this.#open.delete(document);
    if (document === PROFILE) this.#names = { lenders: new Set(), areComplete: false };
  }
}

/** For a file that has changed on disk since it was checked, or that memory has run short for. */
function errorOf({ diagnostics: [fault] }: FileReport): Error {
  return new Error([fault?.message, fault?.advice[0]].filter(Boolean).join(": "));
}
