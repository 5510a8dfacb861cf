import type { Remote } from "comlink";
import type { Backend } from "./backend.ts";
import { BATCH_FILES } from "./feed.ts";
import type { Request } from "./queries.ts";
import type { CoverageSubject, Input, Loan } from "./types.ts";
import type { Task } from "./worker-link.ts";
import type { Workers } from "./workers.ts";

type Lend = (inputs: readonly Input[]) => Promise<Loan[]>;
type Step = (backend: Remote<Backend>, subject: CoverageSubject, lend: Lend) => Promise<unknown>;

const nameOfFile = (path: string) => path.slice(path.search(/[^/\\]*$/));

/** In order. A step is done again when its part of the subject, or an earlier one, is another. */
const STEPS: [keyof CoverageSubject, Step][] = [
  [
    "build",
    async (backend, { build }, lend) => {
      const request: Request<"openCoverage"> =
        "stored" in build
          ? { stored: (await lend([build.stored]))[0] }
          : { programs: await lend(build.programs), profiles: await lend(build.profiles) };
      return backend.ask("openCoverage", request);
    },
  ],
  [
    "baseline",
    async (backend, { baseline }, lend) =>
      backend.ask("setCoverageBaseline", { profiles: await lend(baseline) }),
  ],
  [
    "choices",
    async (backend, { choices: { sources, ignore, patch } }, lend) => {
      const names = new Set((await backend.ask("sourceNames", {})) as string[]);
      const request: Request<"reportCoverage"> = {
        sources: await lend(sources.filter(({ name }) => names.has(nameOfFile(name)))),
        ignore: [...ignore],
        patch: patch && (await lend([patch]))[0],
      };
      return backend.ask("reportCoverage", request);
    },
  ],
];

/**
 * Coverage has a worker of its own, since counting takes long and its result takes much memory. A
 * build has thousands of files, so they are posted only when that worker lacks them.
 */
export class CoverageWorker {
  readonly workers: Workers;
  readonly #stepsDone = new WeakMap<Remote<Backend>, { part: object; loans: Loan[] }[]>();

  constructor(workers: Workers) {
    this.workers = workers;
  }

  call<T>(subject: CoverageSubject, task: Task<T>, signal?: AbortSignal): Promise<T> {
    return this.workers.call(async (backend) => {
      await this.#open(backend, subject);
      return task(backend);
    }, signal);
  }

  async #open(backend: Remote<Backend>, subject: CoverageSubject): Promise<void> {
    const done = this.#stepsDone.get(backend) ?? [];
    this.#stepsDone.set(backend, done);
    for (const [index, [name, step]] of STEPS.entries()) {
      if (done[index]?.part === subject[name]) continue;
      for (const { loans } of done.splice(index)) await backend.takeBack(loans);
      const loans: Loan[] = [];
      await step(backend, subject, async (inputs) => {
        const first = loans.length;
        for (let at = 0; at < inputs.length; at += BATCH_FILES)
          loans.push(...(await backend.lend(inputs.slice(at, at + BATCH_FILES))));
        return loans.slice(first);
      });
      done.push({ part: subject[name], loans });
    }
  }
}
