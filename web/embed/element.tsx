import { render } from "preact";
import { cancellation } from "../engine/errors.ts";
import { inputFromUrl, parseUrl } from "../engine/fetching.ts";
import { inputFromSource, optionsIn, type Source } from "../engine/sources.ts";
import type { Input } from "../engine/types.ts";
import type { Sample } from "../viewer/sample.ts";

import type { Collect, Session } from "../viewer/state/session.ts";

import styles from "../viewer/styles/viewer.css?inline";
import { App } from "../viewer/views/app.tsx";
import { Announcer, loadDetailOf } from "./announcer.ts";
import { acceptDrops } from "./drop-target.ts";
import type { LoadDetail } from "./events.ts";
import { viewerOf } from "./viewer-of.ts";

export type { Source } from "../engine/sources.ts";
export type { Sample } from "../viewer/sample.ts";
export type * from "./events.ts";

const ATTRIBUTES = ["src", "baseline", "view", "path", "line", "llvm", "theme", "site"] as const;

/** The mark passes to the files of an archive. */
const asBaseline = (input: Input) => ({ ...input, isBaseline: true });

function listOf<T>(given: T | Iterable<T>): T[] {
  const isList = typeof given === "object" && given !== null && Symbol.iterator in given;
  return isList && !ArrayBuffer.isView(given) ? [...(given as Iterable<T>)] : [given as T];
}

/** `<proflens-viewer>`. Its `data-state` is `empty`, `busy` or `ready`. */
export class ProflensViewer extends HTMLElement {
  static observedAttributes: readonly string[] = ATTRIBUTES;

  /** The address of a profile, an archive or a coverage report. Each of these reflects the attribute of its name. */
  declare src: string;
  /** The address of a profile to compare `src` with. */
  declare baseline: string;
  declare view:
    | ""
    | "functions"
    | "explore"
    | "values"
    | "traces"
    | "bytes"
    | "coverage"
    | "compare"
    | "merge";
  /** The source that the coverage opens with, by the end of its path, and the line in it. */
  declare path: string;
  declare line: string;
  /** The LLVM release that will read the files. */
  declare llvm: string;
  declare theme: "" | "light" | "dark";
  /** The address of a proflens site, for the manual and for shared links. */
  declare site: string;
  /** Asked before an address of this page's origin redirects to another. Without it, all may. */
  confirmRedirect?: (address: URL) => Promise<boolean>;

  readonly #viewer = viewerOf(this);
  readonly #announcer = new Announcer(this.#viewer, this);
  readonly #root = this.attachShadow({ mode: "open" });
  #stops: (() => void)[] = [];
  /** Whether `src` and `baseline` still have to be fetched, or were being when the element was removed. */
  #owesFetch = false;
  #isFetchQueued = false;

  constructor() {
    super();
    // Unlike a <style> element, this needs nothing from the host's Content-Security-Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    import.meta.hot?.accept("../viewer/styles/viewer.css?inline", (edited) =>
      sheet.replaceSync(edited?.default),
    );
    this.#root.adoptedStyleSheets = [sheet];
    acceptDrops(this, this);
  }

  /** The samples on offer. There are none unless the host names some. */
  get samples(): Sample[] {
    return this.#viewer.samples.value;
  }

  set samples(samples: Sample[] | null) {
    if (!Array.isArray(samples ?? [])) throw new TypeError("samples must be an array");
    this.#viewer.samples.value = samples ?? [];
  }

  /** Adds files, or the files and folders of a drop. Resolves once they are listed. */
  async open(source: File | Iterable<File> | DataTransfer): Promise<void> {
    if (source instanceof DataTransfer) return this.#viewer.openDrop(source);
    const files = listOf(source);
    if (!files.every((file) => typeof file?.name === "string" && "stream" in file))
      throw new TypeError("open takes a File, a list of them, or a DataTransfer");
    return this.#viewer.openFiles(files);
  }

  /**
   * Shows these in place of what is open. Resolves when all are checked, and rejects with an
   * `AbortError` if the user cancels, other files come first, or the element is removed.
   */
  async load(
    sources: Source | Iterable<Source>,
    options: { baseline?: Source } = {},
  ): Promise<LoadDetail> {
    const { baseline } = optionsIn(options);
    const older = baseline ? [asBaseline(inputFromSource(baseline))] : [];
    const inputs = [...older, ...listOf(sources).map(inputFromSource)];
    this.#owesFetch = false;
    if (inputs.length === 0) return this.#viewer.replace(loadDetailOf);
    return this.#replace(async () => inputs);
  }

  /** Shows the report in a link, or in its fragment, in place of what is open. */
  openLink(link: string): Promise<void> {
    this.#owesFetch = false;
    return this.#viewer.openLink(link);
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "view") this.#viewer.setHostView(value ?? "");
    if (name === "path" || name === "line") {
      const line = Math.trunc(Number(this.line)) || undefined;
      this.#viewer.setHostPlace(this.path ? { path: this.path, line } : undefined);
    }
    if (name === "llvm") this.#viewer.setHostReader(value ?? "");
    if (name === "site") {
      const site = value ? parseUrl(value) : null;
      if (site && !/(\/|\.html)$/.test(site.pathname)) site.pathname += "/";
      this.#viewer.site.value = site?.protocol.startsWith("http")
        ? new URL(".", site).href
        : undefined;
    }
    if (name === "src" || (name === "baseline" && old !== value && this.src)) this.#fetchSoon();
  }

  connectedCallback(): void {
    // A property that was set before this class was defined would hide its accessor.
    for (const name of [...ATTRIBUTES, "samples"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#viewer.start();
    const reflect = this.#viewer.state.subscribe((state) => {
      this.dataset.state = state;
    });
    this.#stops = [reflect, this.#announcer.start()];
    render(<App viewer={this.#viewer} />, this.#root);
    if (this.#owesFetch) this.#fetchSoon();
  }

  disconnectedCallback(): void {
    for (const stop of this.#stops) stop();
    render(null, this.#root);
    this.#viewer.stop();
  }

  /** Later, so that setting `src` and `baseline` one after the other fetches once. */
  #fetchSoon(): void {
    this.#owesFetch = true;
    if (this.#isFetchQueued) return;
    this.#isFetchQueued = true;
    queueMicrotask(() => {
      this.#isFetchQueued = false;
      if (this.#owesFetch && this.isConnected) this.#fetch();
    });
  }

  #fetch(): void {
    const { src, baseline } = this;
    if (!src) {
      this.#owesFetch = false;
      this.#viewer.clear();
      return;
    }
    const collect: Collect = async (signal) => {
      const download = (address: string) => inputFromUrl(address, signal, this.confirmRedirect);
      const older = baseline ? [download(baseline).then(asBaseline)] : [];
      const inputs = await Promise.all([...older, download(src)]);
      await this.#viewer.engine.ask("limits", {});
      signal.throwIfAborted();
      this.#owesFetch = false;
      return inputs;
    };
    this.#replace(collect).catch(() => {}); // Only a later load or a cancel rejects it.
  }

  async #replace(collect: Collect): Promise<LoadDetail> {
    const viewer = this.#viewer;
    const listing = viewer.replace((fresh) => fresh.add(collect));
    const session = viewer.session.peek();
    const isUndisturbed = () => viewer.session.peek() === session && session.dropCount === 1;
    await listing;
    session.drops.reserveNames();
    if (isUndisturbed()) this.#present(session);
    await session.checks.finished();
    if (!isUndisturbed() || !session.isSettled.peek() || session.files.isEmpty.peek())
      throw cancellation();
    if (session.readerFault.peek()) throw new RangeError(session.readerFault.peek());
    return loadDetailOf(session);
  }

  #present(session: Session): void {
    const { files, compare, mode, notice } = session;
    const entries = files.entries.peek();
    const older = entries.filter(({ input }) => input?.isBaseline);
    const [base, next] = [older[0], entries[older.length]];
    const failed = entries.find(({ input }) => !input || "failure" in input);
    const shown = failed ?? next;
    if (shown) files.select(shown.id);
    const isForCoverage = this.view ? this.view === "coverage" : session.coverage.hasMapping.peek();
    session.showView(this.view || (older.length > 0 && !isForCoverage ? "compare" : ""));
    // A file that did not come is shown, and not hidden behind the comparison.
    if (failed) mode.value = "inspect";
    if (files.programs.peek().some(({ input }) => input.isBaseline) && !base)
      notice.value = "The baseline is a program, and only profiles can be compared.";
    if (base && files.storedCoverage.peek())
      notice.value =
        "A baseline needs the programs, so it must be given when the report is written.";
    if (!base || !next) return;
    compare.choose(base.id, next.id);
    if (entries.length > 2 && !isForCoverage)
      notice.value =
        "There are more than two files, and the first of each side is compared. Merge a side's runs to compare them all.";
  }
}

for (const name of ATTRIBUTES) {
  Object.defineProperty(ProflensViewer.prototype, name, {
    get(this: HTMLElement) {
      return this.getAttribute(name) ?? "";
    },
    set(this: HTMLElement, value: string | null | undefined) {
      if (value === null || value === undefined) this.removeAttribute(name);
      else this.setAttribute(name, value);
    },
  });
}

declare global {
  interface HTMLElementTagNameMap {
    "proflens-viewer": ProflensViewer;
  }
}

if (!customElements.get("proflens-viewer")) {
  customElements.define("proflens-viewer", ProflensViewer);
}
