// The site in WebKitGTK. Playwright drives only its own build of WebKit, so this goes by WebDriver.
import { test as base, expect } from "@playwright/test";
import { Builder, By, type WebDriver, type WebElement } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { save, type TestFile } from "./files.ts";

/** Elements are found by CSS selector, inside the viewer's shadow root. */
export class WebKitPage {
  constructor(
    readonly driver: WebDriver,
    /** A folder of this test's own. */
    readonly folder: string,
  ) {}

  /** Waits for the first match that has this text. */
  async find(selector: string, text = ""): Promise<WebElement> {
    const look = () =>
      this.driver.executeScript<WebElement>(
        `const root = document.querySelector("proflens-viewer")?.shadowRoot;
         const matches = [...(root?.querySelectorAll(arguments[0]) ?? [])];
         return matches.find((match) => match.textContent.includes(arguments[1]));`,
        selector,
        text,
      );
    return this.driver.wait(look, 30_000, `no ${selector} with the text "${text}"`);
  }

  async #texts(selector: string): Promise<string[]> {
    return this.driver.executeScript(
      `const root = arguments[0].shadowRoot;
       return [...root.querySelectorAll(arguments[1])].map((match) => match.textContent);`,
      await this.driver.findElement(By.css("proflens-viewer")),
      selector,
    );
  }

  /** Waits until there is one match for each pattern, in order. */
  async expectTexts(selector: string, ...patterns: RegExp[]): Promise<void> {
    await expect
      .poll(() => this.#texts(selector))
      .toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  }

  async click(selector: string, text = ""): Promise<void> {
    await (await this.find(selector, text)).click();
  }

  async browse(...files: TestFile[]): Promise<void> {
    await (await this.find("input[type=file]")).sendKeys(save(this.folder, files).join("\n"));
  }

  /** What a press of the button hands to the browser. WebDriver cannot follow a download. */
  async download(label: string): Promise<Buffer> {
    await this.driver.executeScript(
      "HTMLAnchorElement.prototype.click = function () { window.downloaded = this.href; };",
    );
    await this.click("button", label);
    await this.driver.wait(() => this.driver.executeScript("return window.downloaded"), 30_000);
    const bytes = await this.driver.executeScript<number[]>(
      "return fetch(downloaded).then(async (file) => [...new Uint8Array(await file.arrayBuffer())]);",
    );
    return Buffer.from(bytes);
  }
}

export const test = base.extend<{ webkit: WebKitPage }>({
  webkit: async ({ baseURL }, use, testInfo) => {
    const service = new DriverService.Builder("WebKitWebDriver")
      .setEnvironment({ ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" })
      .setLoopback(true)
      .build();
    try {
      const driver = await new Builder()
        .usingServer(await service.start())
        .withCapabilities({ browserName: "MiniBrowser" })
        .build();
      await driver.manage().window().setRect({ width: 1400, height: 900 });
      await driver.get(String(baseURL));
      await use(new WebKitPage(driver, testInfo.outputPath()));
      await driver.quit();
    } finally {
      await service.kill();
    }
  },
});
