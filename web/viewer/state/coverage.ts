import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { type CoverageDocument, coverageOf } from "../../engine/documents.ts";
import { type Engine, programsIn } from "../../engine/engine.ts";
import type { CoverageOverview, CoverageSubject, Input } from "../../engine/types.ts";
import type { Arrangement } from "../file-tree.ts";
import { type Entry, type FileSet, isRun } from "./file-set.ts";

export type CoverageTab = "files" | "treemap" | "gaps" | "changes";

export interface Place {
  /** A path of the mapping, or the end of one. */
  path: string;
  line?: number;
  /** The user has asked for it, so the keyboard follows. */
  takesFocus?: boolean;
}

/** It stays the same array while it has the same items, so that the engine keeps its work. */
function steady<T>(list: () => readonly T[]): ReadonlySignal<readonly T[]> {
  let last: readonly T[] = [];
  return computed(() => {
    const next = list();
    if (next.length !== last.length || next.some((item, index) => item !== last[index]))
      last = next;
    return last;
  });
}

const inputOf = ({ input, inputAlone }: Entry) => inputAlone ?? input ?? [];

/** What coverage is counted from, and where the user is in it. */
export class Coverage {
  readonly #engine: Engine;
  readonly #files: FileSet;
  readonly #retries: ReadonlySignal<number>;

  readonly ignore = signal<readonly string[]>([]);
  readonly patch = signal<Input | undefined>(undefined);
  /** The name of an open profile, which is then no run of today's, or files that were picked. */
  readonly #chosenBaseline = signal<string | readonly Input[] | undefined>(undefined);
  readonly #pickedSources = signal<readonly Input[]>([]);
  /** Whether the user has added files here, and not by a drop. */
  hasPickedFiles = false;

  readonly tab = signal<CoverageTab>("files");
  readonly arrangement = signal<Arrangement>({
    search: "",
    hidesCovered: false,
    sort: "name",
    isReversed: false,
  });
  /** The folders that the user has opened or closed. */
  readonly isExpanded = signal<ReadonlyMap<string, boolean>>(new Map());
  readonly treemapPath = signal<readonly string[]>([]);
  /** Without one, the overview is shown. */
  readonly place = signal<Place | undefined>(undefined);
  /** The source that the user has just left, which the overview then points at. */
  cameFrom?: string;

  readonly isCounting = signal(false);
  /** The last answer. It stays up until the next one has come. */
  readonly latest = signal<{ document: CoverageDocument; overview: CoverageOverview } | undefined>(
    undefined,
  );

  readonly isAvailable = computed(
    () =>
      !!this.#files.storedCoverage.value ||
      (this.#programs.value.length > 0 && this.#files.entries.value.some(isRun)),
  );
  /** Whether it is what the files are for. A program without a mapping is built for optimisation. */
  readonly isExpected = computed(
    () =>
      this.isAvailable.value &&
      (!!this.#files.storedCoverage.value ||
        this.#files.programs.value.some(({ report }) => report.coverage_mapping)),
  );

  readonly #programs = steady(() =>
    programsIn({
      programs: [...this.#files.programs.value],
      setAside: this.#files.others.value,
    }).filter(({ isBaseline }) => !isBaseline),
  );
  readonly runs = steady(() =>
    this.#files.entries.value
      .filter((entry) => isRun(entry) && !this.#isBaseline(entry) && !entry.input.isBaseline)
      .flatMap(inputOf),
  );
  readonly baseline = steady(() => {
    const chosen = this.#chosenBaseline.value;
    return typeof chosen === "object"
      ? chosen
      : this.#files.entries.value.filter((entry) => this.#isBaseline(entry)).flatMap(inputOf);
  });
  readonly #droppedSources = computed(() =>
    // A file that came again may have been given a number, but a source goes by its own name.
    this.#files.others.value.map(({ input, origin }) => ({
      ...input,
      name: origin.givenName + input.name.slice(origin.name.length),
    })),
  );

  readonly #build = computed((): CoverageSubject["build"] => {
    const stored = this.#files.storedCoverage.value?.input;
    return stored ? { stored } : { programs: this.#programs.value, profiles: this.runs.value };
  });
  readonly #choices = computed(() => {
    const all = [...this.#droppedSources.value, ...this.#pickedSources.value];
    const sources = [...new Map(all.map((source) => [source.name, source])).values()];
    return { sources, ignore: this.ignore.value, patch: this.patch.value };
  });
  readonly document = computed(() =>
    coverageOf(this.#engine, {
      build: this.#build.value,
      baseline: this.baseline.value,
      choices: this.#choices.value,
    }),
  );
  /** Reading it starts the work. */
  readonly overview = computed(() => {
    void this.#retries.value;
    return this.#count(this.document.value);
  });

  /** The file that `place` names, if the report has it. */
  readonly shownFile = computed(() => {
    const [wanted, files = []] = [this.#wantedPath.value, this.latest.value?.overview.files];
    if (wanted === undefined) return undefined;
    const endsAlike = files.filter(({ path }) => path.replaceAll("\\", "/").endsWith(`/${wanted}`));
    return (
      files.find(({ path }) => path === wanted) ??
      (endsAlike.length === 1 ? endsAlike[0] : undefined)
    );
  });
  readonly #wantedPath = computed(() => this.place.value?.path);
  readonly shownPlace = computed((): Place | undefined => {
    const file = this.shownFile.value;
    return file && { path: file.path, line: this.place.value?.line };
  });

  constructor(engine: Engine, files: FileSet, retries: ReadonlySignal<number>) {
    this.#engine = engine;
    this.#files = files;
    this.#retries = retries;
  }

  open(place: Place): void {
    this.place.value = { ...place, takesFocus: true };
  }

  closeSource(): void {
    this.cameFrom = this.shownFile.peek()?.path;
    this.place.value = undefined;
  }

  /** They take the place of those that were picked before. None of them is read unless the mapping names it. */
  pickSources(sources: Input[]): void {
    this.hasPickedFiles = true;
    this.#pickedSources.value = sources;
  }

  choosePatch(patch: Input | undefined): void {
    this.hasPickedFiles ||= !!patch;
    this.#showChanges(() => {
      this.patch.value = patch;
    });
  }

  chooseBaseline(baseline: string | readonly Input[]): void {
    this.hasPickedFiles ||= typeof baseline === "object";
    this.#showChanges(() => {
      this.#chosenBaseline.value = baseline;
    });
  }

  #showChanges(change: () => void): void {
    batch(() => {
      change();
      this.tab.value = "changes";
      this.place.value = undefined;
    });
  }

  #isBaseline({ name, input }: Entry): boolean {
    const chosen = this.#chosenBaseline.value;
    return chosen === undefined ? !!input?.isBaseline : name === chosen;
  }

  async #count(document: CoverageDocument): Promise<CoverageOverview> {
    const question = document.overview();
    question.catch(() => {});
    // Signals are not to be written while one is computed.
    await undefined;
    const isCurrent = () => document === this.document.peek();
    this.isCounting.value = true;
    try {
      const overview = await question;
      if (isCurrent()) this.latest.value = { document, overview };
      return overview;
    } finally {
      if (isCurrent() || !this.isAvailable.peek()) this.isCounting.value = false;
    }
  }
}
