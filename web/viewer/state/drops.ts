import type { Engine } from "../../engine/engine.ts";
import { asStoredJson } from "../../engine/stored-json.ts";
import type { FileReport, HostFailure, Input } from "../../engine/types.ts";
import { quantity } from "../format.ts";
import type { Addition, Entry, FileSet } from "./file-set.ts";
import { haveSameBytes, nameApart, type Origin, originOf, supersededBy } from "./origins.ts";

/** What a merge of this session has written. */
export interface Output {
  file: File;
  madeFrom: ReadonlySet<number>;
}

const contentOf = ({ size, format, summary }: FileReport) =>
  asStoredJson({ size, format, summary });

/** Turns what a user hands over into rows of the file set. */
export class Drops {
  readonly #engine: Engine;
  readonly #files: FileSet;
  /** Those that the user has taken away, and so may bring back. */
  readonly #outputs = new Set<Output>();
  /** No other file gets such a name, so that a host can tell its own files by their names. */
  readonly #hostNames = new Set<string>();

  constructor(engine: Engine, files: FileSet) {
    this.#engine = engine;
    this.#files = files;
  }

  remember(output: Output): void {
    this.#outputs.add(output);
  }

  reserveNames(): void {
    for (const { name } of [...this.#files.origins(), ...this.#files.entries.peek()])
      this.#hostNames.add(name);
  }

  /** What the inputs add to the set, and which of its files they take the place of. */
  async prepare(given: Input[], signal: AbortSignal): Promise<[Partial<Addition>, Set<Origin>?]> {
    const { files: most } = await this.#engine.ask("limits", {});
    if (given.length > most) return [await this.#refusal("too-many-files", given.length)];
    const origins = given.map(originOf);
    const open = this.#files.origins();
    const superseded = await supersededBy(origins, open, (old) =>
      this.#hasOtherContent(old, signal),
    );
    const kept = [...open].filter((origin) => !superseded.has(origin));
    nameApart(origins, new Set([...this.#hostNames, ...kept.map(({ name }) => name)]));

    // An input is posted to the worker, so it has only the number of its origin.
    const numbered = given.map((input, from) => ({
      ...input,
      name: origins[from]?.name ?? "",
      from,
    }));
    const { inputs, programs, setAside } = await this.#engine.gather(numbered, signal, {
      opensPrograms: true,
    });
    if (inputs.length > most) return [await this.#refusal("too-many-files", inputs.length)];
    const originAt = ({ from }: { from: number }) => origins[from] as Origin;
    const entries: Addition["entries"] = [];
    for (const input of inputs)
      entries.push({
        name: input.name,
        origin: originAt(input),
        input,
        madeFrom: await this.#madeFrom(input),
      });
    const addition = {
      entries,
      programs: programs.map((program) => ({ ...program, origin: originAt(program.input) })),
      setAside: setAside.map(({ input, file }) => ({ file, origin: originAt(input) })),
    };
    const hasNothingToShow = entries.length + programs.length + kept.length === 0;
    if (hasNothingToShow && setAside.length > 0)
      Object.assign(addition, await this.#refusal("no-profile-found", setAside.length));
    return [addition, superseded];
  }

  /** One row that stands for the whole drop, until the next. */
  async #refusal(kind: HostFailure, amount: number): Promise<Pick<Addition, "entries">> {
    const name = quantity(amount, "file");
    return {
      entries: [{ name, report: await this.#engine.hostFailure(name, 0, { kind, amount }) }],
    };
  }

  async #madeFrom(input: Input): Promise<Entry["madeFrom"]> {
    for (const { file, madeFrom } of this.#outputs) {
      if ("blob" in input && (await haveSameBytes(file, input.blob).catch(() => false)))
        return madeFrom;
    }
  }

  async #hasOtherContent(origin: Origin, signal: AbortSignal): Promise<boolean> {
    const entry = this.#files.entries.peek().find((one) => one.origin === origin);
    if (!entry?.input || !entry.report) return false;
    return contentOf(await this.#engine.check(entry.input, { signal })) !== contentOf(entry.report);
  }
}
