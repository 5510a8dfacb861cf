// Drives the site in Chromium as a user would, and times it from inside the page.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";

/** Runs in the page. Plain text, because a function would be sent with its transpiler's helpers. */
const INSTRUMENTS = `
  const root = () => document.querySelector("proflens-viewer").shadowRoot;
  const frame = () => new Promise(requestAnimationFrame);
  // Polling would take time from the page. The timer keeps what follows out of the page's own task.
  const change = () => new Promise((done) => {
    const observer = new MutationObserver(() => setTimeout(done, 0, observer.disconnect()));
    for (const node of [root(), root().host]) observer.observe(node, { subtree: true, childList: true, attributes: true });
  });
  window.bench = {
    longest: 0,
    find: (selector, text = /./s) => [...root().querySelectorAll(selector)].find((one) => text.test(one.textContent || " ")),
    isReady: () => document.querySelector("proflens-viewer").dataset.state === "ready",
    async until(test) {
      for (;;) {
        const found = test();
        if (found) return found;
        await change();
      }
    },
    press: async (text) => (await bench.until(() => bench.find("button", text))).click(),
    /** The last change has been drawn, and the observer has been told of that task. */
    drawn: () => frame().then(frame).then(() => new Promise((done) => setTimeout(done, 100))),
    sinceDrop: () => (performance.now() - bench.dropped) / 1000,
    /** Seconds until the action is answered, and until it is answered or progress is shown. */
    async time(act) {
      const start = performance.now();
      await act();
      await frame();
      await bench.until(() => bench.isReady() || bench.find(".progress"));
      const felt = performance.now();
      do await bench.until(bench.isReady).then(frame); while (!bench.isReady());
      return [(performance.now() - start) / 1000, (felt - start) / 1000];
    },
    async slowestFrame(scroller) {
      let slowest = 0;
      for (let step = 0, last = await frame(); step < 120; step++) {
        scroller.scrollTop += step % 10 ? 300 : 400000;
        const now = await frame();
        [slowest, last] = [Math.max(slowest, now - last), now];
      }
      return slowest / 1000;
    },
  };
  new PerformanceObserver((tasks) => {
    // What comes before the drop event is the browser's own work on the files.
    for (const { startTime, duration } of bench.dropped ? tasks.getEntries() : []) {
      const sinceDrop = startTime + duration - bench.dropped;
      bench.longest = Math.max(bench.longest, Math.min(duration, sinceDrop) / 1000);
    }
  }).observe({ type: "longtask" });
  addEventListener("drop", (event) => {
    bench.dropped = performance.now();
    if (!bench.onFiles) return;
    bench.onFiles([...event.dataTransfer.files]);
    event.preventDefault();
    event.stopPropagation();
  }, true);`;

const KEEP_FILES = "bench.files = new Promise((done) => { bench.onFiles = done; });";

/** A worker reads the files as the page does, eight at a time, and does nothing with them. */
const READ_ONLY = `async () => {
  const files = await bench.files;
  const read = async ({ data }) => {
    self.readers = [];
    await Promise.all(Array.from({ length: 8 }, async (_, slot) => {
      while (data.length > 0) {
        readers[slot] = data.pop().stream().getReader();
        while (!(await readers[slot].read()).done);
      }
    }));
    postMessage(0);
  };
  const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = " + read])));
  worker.postMessage(files);
  await new Promise((done) => { worker.onmessage = done; });
  return bench.sinceDrop();
}`;

const MERGE = `async () => {
  await bench.press(/^Merge$/);
  await bench.press(/^(Merge|Convert) [\\d,]+ files?$/);
  await bench.until(() => bench.find("button", /Download/));
  const seconds = bench.sinceDrop();
  await bench.drawn();
  return { seconds, longestTask: bench.longest };
}`;

/** Each file is checked, and then all of them together. */
const CHECK = `async () => {
  await bench.until(() => bench.find("#function-0 .function-name"));
  do await bench.until(bench.isReady).then(() => new Promise(requestAnimationFrame)); while (!bench.isReady());
  return bench.sinceDrop();
}`;

/** With the check done first, the worker is in the merge's long call when progress shows. */
const CANCEL = `async () => {
  await bench.until(() => bench.find("#function-0 .function-name") && bench.isReady());
  await bench.press(/^Merge$/);
  await bench.press(/^(Merge|Convert) [\\d,]+ files?$/);
  await bench.until(() => bench.find(".progress"));
  const start = performance.now();
  await bench.press(/^Cancel$/);
  await bench.until(() => bench.find("[role=alert]", /cancelled/) && bench.isReady());
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}`;

const BROWSE = `async () => {
  await bench.until(() => bench.find("#function-0 .function-name"));
  const firstRows = bench.sinceDrop();
  const set = (selector, value, type) => () => Object.assign(bench.find(selector, /^/), { value }).dispatchEvent(new Event(type));
  const actions = {
    "Sort by total": () => bench.press(/^Total$/),
    "Filter the hot functions": set(".functions select", "hot", "change"),
    "Show all again": set(".functions select", "all", "change"),
    "First search, which demangles every name": set(".functions input", "get", "input"),
    "A later search": set(".functions input", "value", "input"),
    "Clear the search": set(".functions input", "", "input"),
    "Sort by name": () => bench.press(/^Function$/),
    "First treemap, which demangles every name": () => bench.press(/^Explore$/).then(() => bench.until(() => bench.find(".treemap"))),
    "Zoom in": () => bench.find(".tile-group, .tile-rest").click(),
    "Back to the table": () => bench.press(/^Functions$/),
  };
  const times = {};
  for (const [name, act] of Object.entries(actions)) times[name] = await bench.time(act);
  return { firstRows, times, slowestFrame: await bench.slowestFrame(bench.find(".function-table")), longestTask: bench.longest };
}`;

const COVERAGE = `async () => {
  await bench.until(() => bench.find("#coverage-row-0"));
  return bench.sinceDrop();
}`;

const SCROLL_COVERAGE = `async () => {
  await bench.until(() => bench.find("#coverage-row-0") && bench.isReady());
  await bench.drawn();
  const files = await bench.slowestFrame(bench.find("[role=treegrid]"));
  bench.find("[role=treegrid]").scrollTop = 0;
  (await bench.until(() => bench.find("#coverage-row-0"))).click();
  await bench.until(() => bench.find(".token-keyword"));
  return { files, source: await bench.slowestFrame(bench.find(".source-lines")) };
}`;

/** Chromium goes on loading a new window's own toolbar and menus, which would take a core. */
const WINDOW_START_MS = 2000;

const filesIn = (folder: string) => readdirSync(folder).map((file) => join(folder, file));

export interface Browsing {
  firstRows: number;
  times: Record<string, [answered: number, felt: number]>;
  slowestFrame: number;
  longestTask: number;
}

/** Each measure is of a fresh page, on which files are dropped. All are in seconds. */
export class SitePage {
  readonly #browser: Browser;
  readonly #address: string;

  constructor(browser: Browser, address: string) {
    this.#browser = browser;
    this.#address = address;
  }

  merge = (folder: string) =>
    this.#measure<{ seconds: number; longestTask: number }>(filesIn(folder), MERGE);
  check = (folder: string) => this.#measure<number>(filesIn(folder), CHECK);
  cancel = (folder: string) => this.#measure<number>(filesIn(folder), CANCEL);
  browse = (folder: string) => this.#measure<Browsing>(filesIn(folder), BROWSE);
  coverage = (paths: string[]) => this.#measure<number>(paths, COVERAGE);
  scrollCoverage = (report: string) =>
    this.#measure<{ files: number; source: number }>([report], SCROLL_COVERAGE);
  readOnly = (folder: string) => this.#measure<number>(filesIn(folder), READ_ONLY, true);

  async #measure<T>(paths: string[], script: string, keepsFiles = false): Promise<T> {
    const page = await this.#browser.newPage({ viewport: { width: 1400, height: 900 } });
    await page.addInitScript(INSTRUMENTS + (keepsFiles ? KEEP_FILES : ""));
    await page.goto(this.#address);
    await page.getByRole("option", { name: /^LLVM 22/ }).waitFor({ state: "attached" });
    await page.waitForTimeout(WINDOW_START_MS);
    const [result] = await Promise.all([page.evaluate<T>(`(${script})()`), drop(page, paths)]);
    await page.close();
    return result;
  }
}

async function drop(page: Page, files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = {
    items: [],
    files,
    dragOperationsMask: 1,
  };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 160, data });
  }
}
