import { batch, computed, signal } from "@preact/signals";
import { hasSourceExtension } from "../../engine/inputs.ts";
import type {
  FileReport,
  FileStatus,
  Input,
  ProgramReport,
  Role,
  SetAsideFile,
} from "../../engine/types.ts";
import type { Origin } from "./origins.ts";
import { steady } from "./steady.ts";

export interface Entry {
  /** No other entry has had it. */
  id: number;
  name: string;
  /** Both are absent where the entry stands for a whole drop that was refused. */
  origin?: Origin;
  input?: Input;
  /** If `input` has been given the programs, what it was before. */
  inputAlone?: Input;
  report?: FileReport;
  /** For the output of a merge, the ids of the runs whose counts it holds. */
  madeFrom?: ReadonlySet<number>;
  /** For an input of such a merge that was opened again, the id that it had. */
  sameRunAs?: number;
}

export type FileEntry = Entry & { input: Input };

/** An output says nothing new about its inputs. */
export const isRun = (entry: Entry): entry is FileEntry => !!entry.input && !entry.madeFrom;

export const isSampled = ({ name, report }: Entry) =>
  report ? !!report.format?.startsWith("sample-") : name.endsWith(".afdo");

export interface Program {
  origin: Origin;
  input: Input;
  report: ProgramReport;
}

/** The JSON of `proflens coverage`. */
export interface StoredCoverage {
  origin: Origin;
  input: Input;
}

const lacksRecords = ({ input, report }: Entry) =>
  !!input?.programs ||
  !!report?.diagnostics.some(({ code }) => code === "missing-correlation-info");

/** What one drop adds. */
export interface Addition {
  entries: Omit<Entry, "id">[];
  programs: Program[];
  setAside: { origin: Origin; input: Input; file: SetAsideFile; role: Role }[];
  storedCoverage: StoredCoverage;
  patch: Input;
  notice: string;
  /** The open files that it takes away, and those whose reports no longer hold. */
  superseded: ReadonlySet<Origin>;
  outdated: ReadonlySet<Origin>;
}

export type EntryStatus = FileStatus | "unchecked";

export const statusOf = (entry: Entry): EntryStatus => entry.report?.status ?? "unchecked";

/** The user's set of files, and the one that they look at. */
export class FileSet {
  readonly entries = signal<readonly Entry[]>([]);
  readonly programs = signal<readonly Program[]>([]);
  readonly selectedId = signal(0);
  /** While there is one, it is shown in place of the selected file. */
  readonly selectedProgram = signal<Program | undefined>(undefined);

  /** It is shown in the place of the programs' coverage, until programs are added. */
  readonly storedCoverage = signal<StoredCoverage | undefined>(undefined);
  /** What came with the inputs. The sources are among them. */
  readonly others = signal<Addition["setAside"]>([]);

  readonly #programInputs = steady(() => this.programs.value.map(({ input }) => input));
  #nextId = 0;

  readonly setAside = computed(() => this.others.value.map(({ file }) => file));
  /** The files that may know the names of the selected heap profile's frames, programs first. */
  readonly nameLenders = steady(() =>
    [
      ...this.programs.value,
      ...this.others.value.filter(({ input }) => !hasSourceExtension(input.name)),
      ...this.entries.value.filter(
        ({ id, report }) => id !== this.selectedId.value && !!report?.functions,
      ),
    ].flatMap(({ input }) => input ?? []),
  );
  readonly size = computed(
    () =>
      this.entries.value.length + this.programs.value.length + (this.storedCoverage.value ? 1 : 0),
  );
  readonly isEmpty = computed(() => this.size.value === 0);
  readonly selected = computed(() =>
    this.entries.value.find(({ id }) => id === this.selectedId.value),
  );
  readonly tally = computed(() => {
    const tally = { ok: 0, warning: 0, error: 0, unchecked: 0 };
    for (const entry of this.entries.value) tally[statusOf(entry)]++;
    return tally;
  });

  origins(): Set<Origin> {
    const all = [...this.entries.peek(), ...this.programs.peek(), ...this.others.peek()];
    return new Set(all.flatMap(({ origin }) => origin ?? []));
  }

  /** A file that takes the place of one with its name keeps that row. Selects the first added. */
  add(added: Partial<Addition>): Entry[] {
    const { programs = [], setAside = [], superseded, outdated } = added;
    const entries = (added.entries ?? []).map((entry) => ({ ...entry, id: this.#nextId++ }));
    const stays = ({ origin }: { origin?: Origin }) => !!origin && !superseded?.has(origin);
    const renewed = (old: Entry) =>
      old.origin && outdated?.has(old.origin)
        ? { ...old, input: old.input && { ...old.input }, inputAlone: undefined, report: undefined }
        : old;
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    const rows = this.entries
      .peek()
      .flatMap((old) => (stays(old) ? renewed(old) : (byName.get(old.name) ?? [])));
    batch(() => {
      this.entries.value = [...new Set([...rows, ...entries])];
      this.programs.value = [...this.programs.peek().filter(stays), ...programs];
      this.others.value = [...this.others.peek().filter(stays), ...setAside];
      if (added.storedCoverage || programs.length > 0)
        this.storedCoverage.value = added.storedCoverage;
      const first = entries.find(({ input }) => !input?.isBaseline) ?? entries[0];
      if (first) this.select(first.id);
      else if (programs[0]) this.selectedProgram.value = programs[0];
      this.#keepSelection();
    });
    return entries;
  }

  /** The next row is selected in its place. */
  remove(file: Entry | Program | StoredCoverage): void {
    const entries = this.entries.peek();
    const index = entries.findIndex(({ id }) => "id" in file && id === file.id);
    batch(() => {
      if (file === this.storedCoverage.peek()) this.storedCoverage.value = undefined;
      this.programs.value = this.programs.peek().filter((program) => program !== file);
      this.entries.value = entries.filter((_, at) => at !== index);
      this.#keepSelection(Math.max(0, index));
    });
  }

  select(id: Entry["id"]): void {
    batch(() => {
      this.selectedId.value = id;
      this.selectedProgram.value = undefined;
    });
  }

  /** Takes the reports by the ids of their entries. An undefined one is forgotten. */
  setReports(reports: ReadonlyMap<number, FileReport | undefined>): void {
    this.entries.value = this.entries
      .peek()
      .map((entry) =>
        reports.has(entry.id) ? { ...entry, report: reports.get(entry.id) } : entry,
      );
  }

  /** Gives the programs to each run that holds only counters. Returns whether one is to be checked again. */
  correlate(): boolean {
    const programs = this.#programInputs.peek();
    const isDue = (entry: Entry): entry is FileEntry =>
      lacksRecords(entry) &&
      (entry.input?.programs ? entry.input.programs !== programs : programs.length > 0);
    if (!this.entries.peek().some(isDue)) return false;
    this.entries.value = this.entries.peek().map((entry) => {
      if (!isDue(entry)) return entry;
      const { input, inputAlone = input } = entry;
      return { ...entry, input: { ...inputAlone, programs }, inputAlone, report: undefined };
    });
    return true;
  }

  #keepSelection(index = 0): void {
    const [entries, programs] = [this.entries.peek(), this.programs.peek()];
    if (!this.selected.peek()) this.selectedId.value = (entries[index] ?? entries.at(-1))?.id ?? -1;
    const program = this.selectedProgram.peek();
    if (!program || !programs.includes(program))
      this.selectedProgram.value = entries.length > 0 ? undefined : programs[0];
  }
}
