import { render } from "preact";
import { type Sample, Viewer } from "../viewer/state/viewer.ts";
import styles from "../viewer/styles/viewer.css?inline";
import { App } from "../viewer/views/app.tsx";
import { acceptDrops } from "./drop-target.ts";

/** `<proflens-viewer>`. Its `data-state` is `empty`, `busy` or `ready`. */
export class ProflensViewer extends HTMLElement {
  static observedAttributes = ["manual"];

  readonly #viewer = new Viewer();
  readonly #root = this.attachShadow({ mode: "open" });
  #stopReflecting?: () => void;

  constructor() {
    super();
    // Unlike a <style> element, this needs nothing from the host's Content-Security-Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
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

  attributeChangedCallback(_name: "manual", _old: string | null, address: string | null): void {
    this.#viewer.manual.value = address ?? undefined;
  }

  connectedCallback(): void {
    this.#viewer.start();
    this.#stopReflecting = this.#viewer.state.subscribe((state) => {
      this.dataset.state = state;
    });
    render(<App viewer={this.#viewer} />, this.#root);
  }

  disconnectedCallback(): void {
    render(null, this.#root);
    this.#viewer.stop();
    this.#stopReflecting?.();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "proflens-viewer": ProflensViewer;
  }
}

if (!customElements.get("proflens-viewer")) {
  customElements.define("proflens-viewer", ProflensViewer);
}
