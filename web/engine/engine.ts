import type { Remote } from "comlink";
import { archivedCopiesAmong } from "./archives/copies.ts";
import type { Backend } from "./backend.ts";
import { CoverageWorker } from "./coverage-worker.ts";
import { WorkerFailure } from "./errors.ts";
import { BATCH_FILES } from "./feed.ts";
import { hasProfileExtension, hasSourceExtension } from "./inputs.ts";
import type { Handle } from "./open-files.ts";
import type {
  Answer,
  Asker,
  DownloadName,
  FileSubject,
  QueryName,
  Request,
  Subject,
} from "./queries.ts";
import { sizeOf } from "./reading.ts";
import type {
  Diagnostic,
  Failure,
  FileReport,
  Findings,
  Input,
  Links,
  MergeControl,
  MergeInput,
  MergeOptions,
  MergeResult,
  ProgramReport,
  Role,
  SetAsideFile,
} from "./types.ts";
import type { Task } from "./worker-link.ts";
import { type WorkerOptions, Workers } from "./workers.ts";

/** In a larger drop, files with a profile's extension are not first looked into for archives. */
const MOST_FILES_LOOKED_INTO = 32;

export interface Gathered<T extends Input = Input> {
  inputs: T[];
  programs: { input: T; report: ProgramReport }[];
  /** A report of coverage is set aside too, and so is a program that cannot be read. */
  setAside: { input: T; file: SetAsideFile; role: Role }[];
}

/** A file that was picked for a merge, and not found in a folder or an archive, is as if named. */
const mayBeEarlierMerge = ({ name, isFound }: Input) =>
  !!isFound && name.includes("/") && !name.endsWith(".profraw");

const isFoundSource = ({ name, isFound }: Input) => !!isFound && hasSourceExtension(name);

export interface CheckSettings {
  /** The LLVM release that will read the files. */
  llvm?: string;
  /** Among other files, a run without counts is only a note. */
  areSeveral?: boolean;
  signal?: AbortSignal;
}

/** Turns the results that a job reports into a count of them. */
function counting({ length: total }: readonly Input[], { onProgress }: MergeControl) {
  let done = 0;
  return (results: unknown[]) => {
    // A merge may read its inputs twice.
    done = Math.min(done + results.length, total);
    onProgress?.({ done, total });
  };
}

/** The programs to count with. One that cannot be read may be why a run seems to have none. */
export const programsIn = <T extends Input>({
  programs,
  setAside,
}: Pick<Gathered<T>, "programs" | "setAside">) =>
  [...programs, ...setAside.filter(({ role }) => role === "program")].map(({ input }) => input);

/** The reports of coverage to open. Beside programs there are none, since those tell more. */
export const storedReportsIn = <Other extends { role: Role }>({
  programs,
  setAside,
}: {
  programs: unknown[];
  setAside: Other[];
}) => setAside.filter(({ role }) => role === "coverage-report" && programs.length === 0);

/** The typed client of the core. */
export class Engine implements Asker {
  readonly #workers: Workers;
  readonly #coverage: CoverageWorker;
  readonly #ids = new WeakMap<Input, number>();
  #nextId = 0;

  constructor(options: WorkerOptions = {}) {
    const pending = { files: 0, coverage: 0 };
    const workersFor = (kind: keyof typeof pending) =>
      new Workers({
        ...options,
        onPending(calls) {
          pending[kind] = calls;
          options.onPending?.(pending.files + pending.coverage);
        },
      });
    this.#workers = workersFor("files");
    this.#coverage = new CoverageWorker(workersFor("coverage"));
  }

  /** Any query of the core. The worker opens its subject whenever it must. */
  ask<Name extends QueryName>(
    name: Name,
    request: Request<Name>,
    subject?: Subject,
    signal?: AbortSignal,
  ): Promise<Answer<Name>> {
    const answer = this.#about(
      subject,
      (backend, about) => backend.ask(name, request, about),
      signal,
    );
    return answer as Promise<Answer<Name>>;
  }

  download<Name extends DownloadName>(
    name: Name,
    request: Request<Name>,
    subject: Subject,
    signal?: AbortSignal,
  ): Promise<Blob> {
    return this.#about(subject, (backend, about) => backend.download(name, request, about), signal);
  }

  /** The core's report on a failure that only the host can see. */
  hostFailure(name: string, size: number, failure: Failure): Promise<FileReport> {
    return this.ask("examine", { name, size, failure });
  }

  /** The inputs, with what each archive holds in its place. Its other fields pass to its files. */
  async unpack<T extends Input>(inputs: readonly T[], signal?: AbortSignal): Promise<T[]> {
    const suspects = inputs.filter(
      (input) =>
        !isFoundSource(input) &&
        (inputs.length <= MOST_FILES_LOOKED_INTO || !hasProfileExtension(input.name)),
    );
    const isArchive = await this.#forEach(
      suspects,
      (some) => (backend) => backend.areArchives(some),
      signal,
    );
    const archives = suspects.filter((input) => isArchive.get(input));
    if (archives.length === 0) return [...inputs];
    const unpacked = await this.#workers.job(
      (backend, feedOf) => backend.unpack(feedOf(archives)),
      signal,
    );
    const contents = new Map(archives.map((archive, index) => [archive, unpacked[index]]));
    return inputs.flatMap((input) => {
      const { blob: _, ...rest } = input as T & { blob?: Blob };
      return (
        contents.get(input)?.map((inner) => ({ ...rest, ...inner }) as unknown as T) ?? [input]
      );
    });
  }

  /** Unpacks the archives, and says what each file is for. */
  async gather<T extends Input>(
    given: readonly T[],
    signal?: AbortSignal,
    { opensPrograms = false, opensReports = false } = {},
  ): Promise<Gathered<T>> {
    const all = await this.unpack(given, signal);
    // An archive that could not be unpacked may have held profiles.
    const mayBeOther = (input: Input) => "blob" in input || input.failure.kind === "unreadable";
    const doubtful = all.filter(
      (input) => !hasProfileExtension(input.name) && !isFoundSource(input) && mayBeOther(input),
    );
    const roles = await this.#forEach(doubtful, (some) => (backend) => backend.roles(some), signal);
    const opened = await this.#forEach(
      doubtful.filter((input) => opensPrograms && roles.get(input) === "program"),
      (some) => (backend) => backend.openPrograms(some.map((input) => this.#handle(input))),
      signal,
    );
    const copies = await archivedCopiesAmong(all);
    const gathered: Gathered<T> = { inputs: [], programs: [], setAside: [] };
    for (const input of all) {
      const { role = roles.get(input) ?? "input", report } = opened.get(input) ?? {};
      const setAside = (as: Role) =>
        gathered.setAside.push({
          input,
          file: { name: input.name, size: sizeOf(input) },
          role: as,
        });
      if (role === "program" && report) gathered.programs.push({ input, report });
      else if (role === "coverage-report" && opensReports) setAside(role);
      else if (report?.status === "error") setAside("program");
      else if (input.isFound && (role !== "input" || isFoundSource(input))) setAside("set-aside");
      else if (copies.has(input)) setAside("set-aside");
      else gathered.inputs.push(input);
    }
    return gathered;
  }

  /** The note that counts these files, if there are any. Without inputs beside them, an error. */
  async aboutSetAside(files: SetAsideFile[], hasInputs: boolean): Promise<Diagnostic[]> {
    const finding = files.length > 0 && (await this.ask("aboutSetAside", { files, hasInputs }));
    return finding ? [finding] : [];
  }

  /** Leaves the file open for questions. One that crashes the core gets a report like any other. */
  check(input: Input, { llvm = "", areSeveral = false, signal }: CheckSettings = {}) {
    const file = this.#handle(input);
    const task: Task<FileReport> = (backend) => backend.check(file, { llvm, areSeveral });
    // A check closes the open file, so a worker that is ended in the middle of one loses nothing.
    return this.#workers
      .call(task, signal, { endsWorker: true })
      .catch((error) => this.#crashReport(input, error));
  }

  /** Gives `onReports` the report of every input, in order and a few at a time. */
  async checkAll(
    inputs: readonly Input[],
    onReports: (reports: FileReport[]) => void,
    { llvm = "", areSeveral = inputs.length > 1, signal }: CheckSettings = {},
  ): Promise<void> {
    let done = 0;
    const take = (reports: FileReport[]) => {
      done += reports.length;
      onReports(reports);
    };
    const check = (some: Input[]) =>
      this.#workers.job(
        (backend, feedOf) => backend.checkAll(feedOf(some, take), { llvm, areSeveral }),
        signal,
      );
    while (done < inputs.length) {
      await check(inputs.slice(done)).catch(async (error) => {
        const next = inputs[done];
        if (!(next && error instanceof WorkerFailure)) throw error;
        // Only a file that also fails alone is to blame.
        await check([next]).catch(async (again) => take([await this.#crashReport(next, again)]));
      });
    }
  }

  /**
   * Merges the inputs, or converts one. Bad inputs and options are in the result's account: it
   * rejects only when it is cancelled or the worker fails.
   */
  merge(
    inputs: readonly MergeInput[],
    options: MergeOptions = {},
    control: MergeControl = {},
  ): Promise<MergeResult> {
    const { signal, namesFrom = [], setAside = [] } = control;
    const suspects = inputs.flatMap((input, index) => (mayBeEarlierMerge(input) ? [index] : []));
    return this.#workers.job(
      (backend, feedOf) =>
        backend.merge(
          feedOf(inputs, counting(inputs, control)),
          feedOf(namesFrom),
          options,
          [...setAside],
          suspects,
        ),
      signal,
    );
  }

  /** What is wrong with the files only when they are taken together. */
  crossCheck(
    inputs: readonly Input[],
    { areSeveral = inputs.length > 1, signal }: CheckSettings = {},
  ): Promise<Findings> {
    return this.#workers.job(
      (backend, feedOf) => backend.crossCheck(feedOf(inputs), areSeveral),
      signal,
    );
  }

  /** Links to `site` that show what a check of these files finds. */
  share(
    inputs: readonly Input[],
    llvm: string,
    site: string,
    control: MergeControl = {},
  ): Promise<Links> {
    return this.#workers.job(
      (backend, feedOf) => backend.share(feedOf(inputs, counting(inputs, control)), llvm, site),
      control.signal,
    );
  }

  /** Rejects all calls and jobs, and ends every worker that is at work. */
  cancel(): void {
    this.#workers.cancel();
    this.#coverage.workers.cancel();
  }

  /** Cancels, and frees all memory. A later call starts another worker. */
  close(): void {
    this.#workers.close();
    this.#coverage.workers.close();
  }

  /** The answer for each of the inputs, which are posted a few at a time. */
  async #forEach<T extends Input, Result>(
    inputs: readonly T[],
    taskFor: (some: T[]) => Task<Result[]>,
    signal?: AbortSignal,
  ) {
    const answers = new Map<T, Result | undefined>();
    for (let first = 0; first < inputs.length; first += BATCH_FILES) {
      const some = inputs.slice(first, first + BATCH_FILES);
      const results = await this.#workers.call(taskFor(some), signal);
      for (const [index, input] of some.entries()) answers.set(input, results[index]);
    }
    return answers;
  }

  #crashReport(input: Input, error: unknown): Promise<FileReport> {
    if (!(error instanceof WorkerFailure)) throw error;
    return this.hostFailure(input.name, sizeOf(input), { kind: error.kind, detail: error.message });
  }

  #about<T>(
    subject: Subject | undefined,
    task: (backend: Remote<Backend>, about?: FileSubject<Handle>) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    if (subject && "coverage" in subject)
      return this.#coverage.call(subject.coverage, task, signal);
    const about = subject && this.#withHandles(subject);
    return this.#workers.call((backend) => task(backend, about), signal);
  }

  #withHandles(subject: FileSubject): FileSubject<Handle> {
    if ("profile" in subject) {
      const namesFrom = subject.namesFrom?.map((input) => this.#handle(input));
      return { profile: this.#handle(subject.profile), namesFrom };
    }
    if ("program" in subject) return { program: this.#handle(subject.program) };
    return { ...subject, base: this.#handle(subject.base), next: this.#handle(subject.next) };
  }

  #handle(input: Input): Handle {
    const id = this.#ids.get(input) ?? this.#nextId++;
    this.#ids.set(input, id);
    return { ...input, id };
  }
}
