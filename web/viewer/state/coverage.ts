import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { type CoverageDocument, coverageOf } from "../../engine/documents.ts";
import { type Engine, programsIn } from "../../engine/engine.ts";
import {
  hasPatchExtension,
  hasSourceExtension,
  hasUncountedExtension,
} from "../../engine/inputs.ts";
import { dateOf } from "../../engine/reading.ts";
import type { CoverageOverview, CoverageSubject, Input } from "../../engine/types.ts";
import type { Arrangement } from "../file-tree.ts";
import { type Entry, type FileSet, isRun, isSampled } from "./file-set.ts";
import { SourceSet } from "./source-set.ts";
import { steady } from "./steady.ts";

export type CoverageTab = "files" | "treemap" | "gaps" | "changes";

export interface Place {
  /** A path of the mapping, or the end of one. */
  path: string;
  line?: number;
  /** The user has asked for it, so the keyboard follows. */
  takesFocus?: boolean;
}

const inputOf = ({ input, inputAlone }: Entry) => inputAlone ?? input ?? [];

/** A source or a patch that is opened before any program is listed among the profiles. */
const isProfile = (entry: Entry) =>
  isRun(entry) &&
  ![hasSourceExtension, hasPatchExtension, hasUncountedExtension].some((has) => has(entry.name)) &&
  !isSampled(entry) &&
  entry.report?.format !== "heap-raw";

/** A browser does not tell where a file lies. */
function isSameFile(one: Input, other: Input): boolean {
  if (!("blob" in one && "blob" in other)) return false;
  const [a, b] = [one.blob as File, other.blob as File];
  return (
    a.name === b.name && dateOf(a) !== undefined && dateOf(a) === dateOf(b) && a.size === b.size
  );
}

/** What coverage is counted from, and where the user is in it. */
export class Coverage {
  readonly #engine: Engine;
  readonly #files: FileSet;
  readonly #retries: ReadonlySignal<number>;

  readonly ignore = signal<readonly string[]>([]);
  readonly patch = signal<Input | undefined>(undefined);
  /** The name of an open profile, which is then no run of today's, or files that were picked. */
  readonly #chosenBaseline = signal<string | readonly Input[] | undefined>(undefined);
  readonly sources: SourceSet;
  #droppedPatch?: Input;

  /** Whether any file that counts here came otherwise than by a drop or a load. */
  readonly hasPickedFiles = computed(
    () =>
      this.sources.picked.value.length > 0 ||
      typeof this.#chosenBaseline.value === "object" ||
      ![undefined, this.#droppedPatch].includes(this.patch.value),
  );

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
      (this.#files.programs.value.length > 0 && this.#files.entries.value.some(isProfile)),
  );
  /** Programs without a mapping are built for optimisation, so their coverage is not shown unasked. */
  readonly hasMapping = computed(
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
      .filter((entry) => isProfile(entry) && !this.#isBaseline(entry) && !entry.input?.isBaseline)
      .flatMap(inputOf),
  );
  readonly baseline = steady(() => {
    const chosen = this.#chosenBaseline.value;
    return typeof chosen === "object"
      ? chosen
      : this.#files.entries.value.filter((entry) => this.#isBaseline(entry)).flatMap(inputOf);
  });

  readonly #build = computed((): CoverageSubject["build"] => {
    const stored = this.#files.storedCoverage.value?.input;
    return stored ? { stored } : { programs: this.#programs.value, profiles: this.runs.value };
  });
  readonly #choices = computed(() => ({
    sources: this.sources.all.value,
    ignore: this.ignore.value,
    patch: this.patch.value,
  }));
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
    this.sources = new SourceSet(files);
  }

  open(place: Place): void {
    this.place.value = { ...place, takesFocus: true };
  }

  closeSource(): void {
    this.cameFrom = this.shownFile.peek()?.path;
    this.place.value = undefined;
  }

  takeDroppedPatch(patch: Input): void {
    this.#droppedPatch = patch;
    this.choosePatch(patch);
  }

  choosePatch(patch: Input | undefined): void {
    this.#showChanges(() => {
      this.patch.value = patch;
    });
  }

  chooseBaseline(baseline: string | readonly Input[]): void {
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
    // A baseline that lies in the build folder is no run of today's.
    if (typeof chosen === "object")
      return !!input && chosen.some((picked) => isSameFile(picked, input));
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
