import { render } from "preact";
import { cancellation } from "../engine/errors.ts";
import { inputFromUrl, parseUrl } from "../engine/fetching.ts";
import { inputFromSource, type Source } from "../engine/sources.ts";
import type { Input } from "../engine/types.ts";
import type { Sample } from "../viewer/sample.ts";
import type { Entry } from "../viewer/state/file-set.ts";
import { TABS } from "../viewer/state/open-file.ts";
import { type Collect, Viewer } from "../viewer/state/viewer.ts";
import styles from "../viewer/styles/viewer.css?inline";
import { App } from "../viewer/views/app.tsx";
import { Announcer, loadDetailOf } from "./announcer.ts";
import { acceptDrops } from "./drop-target.ts";
import type { LoadDetail } from "./events.ts";

export type { Source } from "../engine/sources.ts";
export type { Sample } from "../viewer/sample.ts";
export type * from "./events.ts";

const ATTRIBUTES = ["src", "baseline", "view", "llvm", "theme", "site"] as const;

/** The mark passes to the files of an archive. */
const asBaseline = (input: Input) => ({ ...input, isBaseline: true });

/** `<proflens-viewer>`. Its `data-state` is `empty`, `busy` or `ready`. */
export class ProflensViewer extends HTMLElement {
  static observedAttributes: readonly string[] = ATTRIBUTES;

  /** The address of a profile or an archive. Each of these reflects the attribute of its name. */
  declare src: string;
  /** The address of a profile to compare `src` with. */
  declare baseline: string;
  declare view: "" | "functions" | "explore" | "values" | "traces" | "bytes" | "compare" | "merge";
  /** The LLVM release that will read the files. */
  declare llvm: string;
  declare theme: "" | "light" | "dark";
  /** The address of a proflens site, for the manual and for shared links. */
  declare site: string;

  readonly #viewer = new Viewer();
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

  set samples(samples: Sample[]) {
    this.#viewer.samples.value = samples;
  }

  /** Adds files, or the files and folders of a drop. Resolves once they are listed. */
  open(source: Iterable<File> | DataTransfer): Promise<void> {
    return source instanceof DataTransfer
      ? this.#viewer.openDrop(source)
      : this.#viewer.openFiles(source);
  }

  /**
   * Shows these in place of what is open. Resolves when all are checked, and rejects with an
   * `AbortError` if the user cancels, other files come first, or the element is removed.
   */
  async load(
    sources: Source | Iterable<Source>,
    options: { baseline?: Source } = {},
  ): Promise<LoadDetail> {
    const isList =
      !ArrayBuffer.isView(sources) && typeof sources === "object" && Symbol.iterator in sources;
    const listed = isList ? [...(sources as Iterable<Source>)] : [sources as Source];
    const baseline = options.baseline ? [asBaseline(inputFromSource(options.baseline))] : [];
    const inputs = [...baseline, ...listed.map(inputFromSource)];
    this.#owesFetch = false;
    return this.#replace(async () => inputs);
  }

  /** Shows the report in a link, or in its fragment, in place of what is open. */
  openLink(link: string): Promise<void> {
    this.#owesFetch = false;
    return this.#viewer.openLink(link);
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "view") this.#showView();
    if (name === "llvm") this.#viewer.files.setReader(value ?? "");
    if (name === "site") {
      const site = value === null ? null : parseUrl(value);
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

  #showView(hasBaseline = false): void {
    const view = this.view || (hasBaseline ? "compare" : "functions");
    this.#viewer.mode.value = view === "compare" || view === "merge" ? view : "inspect";
    this.#viewer.tab.value = TABS.find((tab) => tab === view) ?? "functions";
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
      const older = baseline ? [inputFromUrl(baseline, signal).then(asBaseline)] : [];
      const inputs = await Promise.all([...older, inputFromUrl(src, signal)]);
      await this.#viewer.engine.ask("limits", {});
      signal.throwIfAborted();
      this.#owesFetch = false;
      return inputs;
    };
    this.#replace(collect).catch(() => {}); // Only a later load or a cancel rejects it.
  }

  async #replace(collect: Collect): Promise<LoadDetail> {
    const viewer = this.#viewer;
    viewer.clear();
    const listing = viewer.open(collect);
    const intake = viewer.intakes.peek();
    await listing;
    const entries = viewer.files.entries.peek();
    if (viewer.intakes.peek() === intake) this.#present(entries);
    await viewer.files.finished();
    if (viewer.intakes.peek() !== intake || !viewer.isSettled.peek() || viewer.files.isEmpty.peek())
      throw cancellation();
    if (viewer.readerFault.peek()) throw new RangeError(viewer.readerFault.peek());
    return loadDetailOf(viewer);
  }

  #present(entries: readonly Entry[]): void {
    const { files, compare, mode, notice } = this.#viewer;
    const older = entries.filter(({ input }) => input && "isBaseline" in input);
    const [base, next] = [older[0], entries[older.length]];
    const failed = entries.find(({ input }) => !input || "failure" in input);
    files.selectedId.value = (failed ?? next)?.id ?? 0;
    this.#showView(older.length > 0);
    // A file that did not come is shown, and not hidden behind the comparison.
    if (failed) mode.value = "inspect";
    if (!base || !next) return;
    compare.choose(base.id, next.id);
    if (entries.length > 2)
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
      this.setAttribute(name, value ?? "");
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
