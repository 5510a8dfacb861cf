import { existsSync, readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page, type Request } from "@playwright/test";
import { save, type TestFile } from "./files.ts";

/** The viewer as a user finds things in it: by role and label. */
export class ViewerPage {
  constructor(
    readonly page: Page,
    /** A folder of this test's own. */
    readonly folder: string,
  ) {}

  get element() {
    return this.page.locator("proflens-viewer");
  }

  get files() {
    return this.page.getByRole("listbox", { name: "Files" }).getByRole("option");
  }

  get diagnostics() {
    return this.region("Diagnostics").getByRole("article");
  }

  get table() {
    return this.page.getByRole("grid", { name: "Functions" });
  }

  /** The rows in view, without the headings. */
  get rows() {
    return this.table.getByRole("row").filter({ has: this.page.getByRole("gridcell") });
  }

  get detail() {
    return this.region("Function detail");
  }

  get selectedBytes() {
    return this.region("Bytes").getByRole("gridcell", { selected: true });
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name, exact: true });
  }

  /** The rows of a merge's account. */
  get account() {
    return this.region("Account").locator("tbody").getByRole("row");
  }

  /** What a merge gave. */
  get verdict() {
    return this.region("Result").getByRole("status");
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async ready() {
    await expect(this.element).toHaveAttribute("data-state", "ready");
  }

  async browse(...files: TestFile[]) {
    await this.element.locator("input[type=file]").setInputFiles(save(this.folder, files));
  }

  /** A drag from the desktop, through the browser's own input pipeline. */
  async dropPaths(paths: string[], at = { x: 200, y: 160 }) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, ...at, data });
    }
    await session.detach();
  }

  /** Only Chromium can be sent a drag, so other browsers browse. */
  async drop(...files: TestFile[]) {
    const canDrop = this.page.context().browser()?.browserType().name() === "chromium";
    await (canDrop ? this.dropPaths(save(this.folder, files)) : this.browse(...files));
    await this.ready();
  }

  async chooseReader(llvm: string) {
    await this.page.getByLabel("Reader").selectOption(llvm);
  }

  async search(text: string) {
    await this.page.getByRole("searchbox", { name: "Search functions" }).fill(text);
  }

  async tabTo(target: Locator) {
    for (let tabs = 0; tabs < 30; tabs++) {
      await this.page.keyboard.press("Tab");
      if (await target.evaluate((element) => element.matches(":focus"))) break;
    }
    await expect(target).toBeFocused();
  }

  async dropToMerge(...files: TestFile[]) {
    await this.drop(...files);
    await this.button("Merge").click();
  }

  async merge() {
    await this.button(/^(Merge|Convert) [\d,]+ files?$/).click();
    await this.ready();
  }

  async download(start = () => this.button("Download").click()): Promise<TestFile> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), start()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  async showFunction(name: string) {
    await this.search(name);
    await this.ready();
    await this.rows.first().click();
    await expect(this.detail.getByRole("heading").first()).toContainText(name);
  }
}

/** A bare GET of a file of the site has nowhere to carry a user's data. */
function fetchesSiteFile(request: Request, site: string): boolean {
  const url = request.url();
  const bare = request.method() === "GET" && request.postDataBuffer() === null;
  return bare && url.startsWith(site) && existsSync(`dist/site/${url.slice(site.length)}`);
}

/** Every test also holds the page to its promise of privacy, and to throwing nothing. */
export const test = base.extend<{ viewer: ViewerPage }>({
  viewer: async ({ page, context, baseURL }, use, testInfo) => {
    const requests: Request[] = [];
    const faults: string[] = [];
    context.on("request", (request) => requests.push(request));
    page.on("websocket", (socket) => faults.push(`a socket to ${socket.url()}`));
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto("./");
    await expect(page.getByRole("option", { name: /^LLVM 22/ })).toBeAttached();

    await use(new ViewerPage(page, testInfo.outputPath()));

    const urls = (some: Request[]) => some.map((request) => request.url());
    expect(urls(requests), "requests are seen").toContainEqual(expect.stringMatching(/\.wasm$/));
    expect(urls(requests.filter((request) => !fetchesSiteFile(request, String(baseURL))))).toEqual(
      [],
    );
    expect(faults).toEqual([]);
  },
});
