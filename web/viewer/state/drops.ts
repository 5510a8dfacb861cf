import { type Engine, storedReportsIn } from "../../engine/engine.ts";
import { hasPatchExtension, hasSourceExtension } from "../../engine/inputs.ts";
import { asStoredJson } from "../../engine/stored-json.ts";
import type { FileReport, HostFailure, Input } from "../../engine/types.ts";
import { quantity } from "../format.ts";
import type { Addition, FileSet } from "./file-set.ts";
import { nameApart, type Origin, originOf, successionOf } from "./origins.ts";
import { type Output, Outputs } from "./outputs.ts";

const contentOf = ({ size, format, summary, sample, heap }: FileReport) =>
  asStoredJson({ size, format, summary, sample, heap });

const isInNoFolder = ({ name }: Input) => !name.includes("/");
/** A tree of sources can have patches of its own. */
const isPatch = (input: Input) => isInNoFolder(input) && hasPatchExtension(input.name);

/** Turns what a user hands over into rows of the file set. */
export class Drops {
  readonly #engine: Engine;
  readonly #files: FileSet;
  readonly #outputs = new Outputs();
  /** No other file gets such a name, so that a host can tell its own files by their names. */
  readonly #hostNames = new Set<string>();

  constructor(engine: Engine, files: FileSet) {
    this.#engine = engine;
    this.#files = files;
  }

  remember(output: Output): void {
    this.#outputs.remember(output, this.#files.entries.peek());
  }

  reserveNames(): void {
    for (const { name } of [...this.#files.origins(), ...this.#files.entries.peek()])
      this.#hostNames.add(name);
  }

  /** What the inputs add to the set, and which of its files they take the place of. */
  async prepare(given: Input[], signal: AbortSignal): Promise<Partial<Addition>> {
    const { files: most } = await this.#engine.ask("limits", {});
    if (given.length > most) return this.#refusal("too-many-files", given.length);
    const origins = given.map(originOf);
    const open = this.#files.origins();
    const { earlier, superseded, outdated } = await successionOf(origins, open, (old) =>
      this.#hasOtherContent(old, signal),
    );
    const kept = [...open].filter((origin) => !superseded.has(origin));
    const taken = new Set([...this.#hostNames, ...kept.map(({ name }) => name)]);
    const unnamed = new Set(origins);
    for (const [origin, { origin: old, isUnchanged }] of earlier) {
      if (this.#hostNames.has(old.name) && !isUnchanged) continue;
      origin.name = old.name;
      taken.add(old.name);
      unnamed.delete(origin);
    }
    nameApart([...unnamed], taken);

    const hasCode = this.#files.programs.peek().length > 0 || !!this.#files.storedCoverage.peek();
    const isAboutCode = (input: Input) =>
      hasCode && (isPatch(input) || hasSourceExtension(input.name));
    // A program that comes for its names has no counters, which is no fault of it.
    const wantsNames = this.#files.entries.peek().some(({ report }) => report?.heap);
    // An input is posted to the worker, so it has only the number of its origin.
    const numbered = given.map((input, from) => ({
      ...input,
      name: origins[from]?.name ?? "",
      isFound: input.isFound || isAboutCode(input) || wantsNames,
      from,
    }));
    const { inputs, programs, setAside } = await this.#engine.gather(numbered, signal, {
      opensPrograms: true,
      opensReports: true,
    });
    if (inputs.length > most) return this.#refusal("too-many-files", inputs.length);
    const originAt = ({ from }: { from: number }) => origins[from] as Origin;
    const entries: Addition["entries"] = [];
    for (const input of inputs) {
      const entry = { name: input.name, origin: originAt(input), input };
      entries.push({ ...entry, ...(await this.#outputs.recognise(entry)) });
    }
    const others = setAside.map((other) => ({ ...other, origin: originAt(other.input) }));
    const reports = storedReportsIn({ programs, setAside: others }).filter(
      ({ input }) => isInNoFolder(input) || !hasCode,
    );
    const [storedCoverage] = reports;
    const addition = {
      storedCoverage,
      notice:
        reports.length > 1
          ? `Reports of coverage are not added up. Of these ${reports.length}, ${storedCoverage?.input.name} is shown.`
          : "",
      patch: given.findLast(isPatch),
      entries,
      superseded,
      outdated,
      programs: programs.map((program) => ({ ...program, origin: originAt(program.input) })),
      setAside: others.filter((other) => other !== storedCoverage),
    };
    const hasNothingToShow =
      entries.length + programs.length + kept.length === 0 && !storedCoverage && !hasCode;
    if (hasNothingToShow && setAside.length > 0)
      Object.assign(addition, await this.#refusal("no-profile-found", setAside.length));
    return addition;
  }

  /** One row that stands for the whole drop, until the next. */
  async #refusal(kind: HostFailure, amount: number): Promise<Pick<Addition, "entries">> {
    const name = quantity(amount, "file");
    return {
      entries: [{ name, report: await this.#engine.hostFailure(name, 0, { kind, amount }) }],
    };
  }

  async #hasOtherContent(origin: Origin, signal: AbortSignal): Promise<boolean> {
    const entry = this.#files.entries.peek().find((one) => one.origin === origin);
    if (!entry?.input || !entry.report) return false;
    return contentOf(await this.#engine.check(entry.input, { signal })) !== contentOf(entry.report);
  }
}
