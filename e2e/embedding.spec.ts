import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import type { ProflensViewer } from "../web/embed/element.tsx";
import { zip } from "./archives.ts";
import { archiveOf } from "./coverage-builds.ts";
import { cut, RAW, RAW_8 } from "./files.ts";
import { listen } from "./hosts.ts";
import { htmlPage, type SecondOrigin, test } from "./second-origin.ts";

/** The site's own example, served by another origin. */
async function openExample(
  page: Page,
  other: SecondOrigin,
  site: string | undefined,
  name: string,
) {
  const html = readFileSync(`public/examples/${name}.html`, "utf8");
  other.routes["/index.html"] = html.replace("<head>", `<head><base href="${site}examples/">`);
  await page.goto(`${other.origin}/index.html`);
}

async function openHost(page: Page, other: SecondOrigin, site: string | undefined, body: string) {
  other.routes["/index.html"] = htmlPage(
    `${body}<script src="${site}lib/proflens-viewer.js"></script>`,
  );
  Object.assign(other.routes, {
    "/a.profraw": RAW.bytes,
    "/old.profraw": RAW_8.bytes,
    "/cut.profraw": cut(RAW, 1200).bytes,
  });
  await page.goto(`${other.origin}/index.html`);
}

test("the example of a coverage dashboard", async ({ page, other, baseURL }) => {
  await openExample(page, other, baseURL, "coverage");
  await expect(page.locator("#totals")).toHaveText("53 of 68 lines are covered.");
  await expect(page.locator(".line[aria-current]")).toContainText("parcel.is_fragile");
  await page.getByRole("button", { name: "Next miss" }).click();
  await expect(page.locator("#place")).toHaveText("Selected: /ci/parcel/src/rates.cc:22");
  await page.getByRole("button", { name: "main.cc:9" }).click();
  await expect(page.locator(".line[aria-current]")).toContainText("usage: parcel");
  await expect(page.getByRole("button", { name: "main.cc:9" })).toBeFocused();
});

test("a frame tells of coverage only until the user adds a file", async ({
  page,
  other,
  baseURL,
}) => {
  other.routes["/build.tar.gz"] = archiveOf("parcel").bytes;
  other.routes["/index.html"] =
    htmlPage(`<script>window.heard = []; addEventListener("message", ({ data }) => heard.push(data));</script>
    <iframe title="a" width="1200" height="800" src="${baseURL}embed.html"></iframe>`);
  await page.goto(`${other.origin}/index.html`);
  const heard = (): Promise<string[]> =>
    page.evaluate(
      "heard.map(({ type, totals, path, line }) => [type, totals?.lines.covered, path, line].filter(Boolean).join(' '))",
    );
  await expect.poll(heard).toEqual(["ready"]);
  await page.evaluate(`(async () => {
    const files = [{ name: "build.tar.gz", bytes: await (await fetch("build.tar.gz")).arrayBuffer() }];
    frames[0].postMessage({ proflens: 1, type: "load", files, path: "main.cc", line: 9 }, "*");
  })()`);
  await expect
    .poll(heard)
    .toEqual(expect.arrayContaining(["coverage 53", "source /ci/parcel/src/main.cc 9", "result"]));
  const frame = page.frameLocator("[title=a]");
  await frame
    .locator("input[type=file]")
    .setInputFiles({ name: "private", mimeType: "", buffer: archiveOf("tally").bytes });
  await frame.getByRole("button", { name: "All files" }).click();
  await frame.getByRole("row", { name: /words\.rs/ }).click();
  await expect(frame.getByRole("region", { name: "Source" })).toContainText("longest");
  expect((await heard()).filter((message) => /^(coverage|source)/.test(message))).toHaveLength(2);
});

test("the element's example", async ({ page, other, baseURL }) => {
  await openExample(page, other, baseURL, "element");
  await expect(page.locator("output")).toHaveText("healthy.profraw: ok, 30 functions");
  await page
    .getByRole("region", { name: "Treemap" })
    .getByRole("button", { name: /^measure/ })
    .click();
  await expect(page.locator("output")).toHaveText(/^Selected: measure/);
  expect(
    await page.evaluate(() => [
      location.hash,
      localStorage.length,
      sessionStorage.length,
      document.cookie,
      document.querySelectorAll("style").length,
    ]),
  ).toEqual(["", 0, 0, "", 0]);
});

test("the iframe's example", async ({ page, other, baseURL }) => {
  await openExample(page, other, baseURL, "iframe");
  await expect(page.locator("output")).toContainText("the file is cut short");
  await expect(
    page.frameLocator("iframe").getByRole("heading", { name: "nightly.profraw" }),
  ).toBeVisible();
});

test("the API's example", async ({ page, other, baseURL }) => {
  await openExample(page, other, baseURL, "api");
  await expect(page.locator("output")).toHaveText(
    /healthy.profraw: ok\struncated.profraw: error\shottest function: \w.*\smerged with itself: 2 times/,
  );
});

test("under the smallest Content-Security-Policy that the manual states", async ({
  page,
  other,
  baseURL,
}) => {
  const stated =
    readFileSync("docs/embedding.md", "utf8").match(/^Content-Security-Policy: (.*)/m)?.[1] ?? "";
  const policy = stated.replace("https://proflens.example", new URL(String(baseURL)).origin);
  expect(policy).toContain("default-src 'none'");
  other.routes["/a.profraw"] = RAW.bytes;
  other.routes["/"] = (response) =>
    response
      .writeHead(200, { "Content-Security-Policy": policy, "Content-Type": "text/html" })
      .end(
        htmlPage(
          `<proflens-viewer src="a.profraw" view="explore"></proflens-viewer><script src="${baseURL}lib/proflens-viewer.js"></script>`,
        ),
      );
  const complaints: string[] = [];
  page.on(
    "console",
    (message) =>
      /Content.Security.Policy/.test(message.text()) &&
      !message.text().includes("favicon") &&
      complaints.push(message.text()),
  );
  await page.goto(other.origin);
  await expect(page.getByRole("button", { name: /^checksum.*%$/ })).toHaveCSS(
    "position",
    "absolute",
  );
  expect(complaints).toEqual([]);
});

test("several viewers share a page, each with its own attributes and colours", async ({
  page,
  other,
  baseURL,
}) => {
  await openHost(
    page,
    other,
    baseURL,
    `<style>* { color: red; letter-spacing: 9px } #one { --proflens-surface: rgb(255, 250, 240) }</style>
    <proflens-viewer id="one" src="old.profraw" llvm="22"></proflens-viewer>
    <proflens-viewer id="two" src="a.profraw" baseline="old.profraw" theme="dark"></proflens-viewer>
    <proflens-viewer id="three" src="missing.profraw" baseline="a.profraw"></proflens-viewer>`,
  );
  const [one, two] = [
    page.locator("#one").getByRole("article"),
    page.locator("#two").getByRole("region", { name: "Scores" }),
  ];
  await expect(one).toContainText("found 8, expected 10");
  await expect(one).toHaveCSS("background-color", "rgb(255, 250, 240)");
  await expect(one).toHaveCSS("letter-spacing", "normal");
  await expect(two).toHaveCSS("background-color", "rgb(23, 27, 35)");
  await expect(two).toHaveCSS("color", "rgb(228, 232, 239)");
  await expect(page.locator("#three").getByRole("article")).toContainText("HTTP status 404");
});

test("an archive as the baseline, set before the script has loaded, in a page that is not UTF-8", async ({
  page,
  other,
  baseURL,
}) => {
  other.routes["/runs.zip"] = await zip({ "größe.profraw": RAW_8.bytes, "b.profraw": RAW_8.bytes });
  await openHost(
    page,
    other,
    baseURL,
    `<proflens-viewer llvm="banana"></proflens-viewer>
    <script>Object.assign(document.querySelector("proflens-viewer"), { src: "a.profraw", baseline: "runs.zip" })</script>`,
  );
  await expect(page.getByLabel("Base", { exact: true }).locator(":checked")).toHaveText(
    "runs.zip/größe.profraw",
  );
  await expect(page.getByLabel("New", { exact: true }).locator(":checked")).toHaveText("a.profraw");
  await expect(page.getByRole("alert")).toContainText("more than two files");
  await page.getByRole("button", { name: "Clear" }).click();
  await expect(page.getByRole("alert")).toHaveText('proflens knows no LLVM release "banana"');
});

test("the latest load wins", async ({ page, other, baseURL }) => {
  let release = () => {};
  other.routes["/slow.profraw"] = (response) => {
    release = () => response.end(RAW.bytes);
  };
  await openHost(page, other, baseURL, `<proflens-viewer src="slow.profraw"></proflens-viewer>`);
  await expect.poll(() => other.requested).toContain("/slow.profraw");
  const outcome = await page.locator("proflens-viewer").evaluate(async (viewer: ProflensViewer) => {
    const events: unknown[] = [];
    viewer.addEventListener("proflens-diagnostics", ({ detail }) =>
      events.push(detail.diagnostics.map(({ file, code }) => `${file} ${code}`)),
    );
    const bytes = await (await fetch("cut.profraw")).arrayBuffer();
    const first = viewer.load({ name: "first", bytes }).catch((error) => error.name);
    const { files } = await viewer.load([{ name: "second", bytes: new Uint8Array(bytes) }]);
    return { first: await first, files: files.map(({ name }) => name), events };
  });
  release();
  expect(outcome).toEqual({
    first: "AbortError",
    files: ["second"],
    events: [["second truncated"]],
  });
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([/^second/]);
});

test("a removed viewer frees its worker, and works again when it is put back", {
  tag: "@chromium",
}, async ({ page, other, baseURL }) => {
  await openHost(page, other, baseURL, `<proflens-viewer src="a.profraw"></proflens-viewer>`);
  await expect(page.getByRole("row", { name: /checksum/ })).toBeVisible();
  expect(page.workers()).toHaveLength(1);
  const viewer = await page.locator("proflens-viewer").elementHandle();
  await viewer?.evaluate((element) => element.remove());
  await expect.poll(() => page.workers()).toHaveLength(0);
  await viewer?.evaluate((element) => document.body.append(element));
  await page.getByRole("row", { name: /checksum/ }).click();
  await expect(page.getByRole("region", { name: "Function detail" })).toContainText("8,000");
});

test("the iframe answers its parent alone, and only about what the parent sent", async ({
  page,
  other,
  baseURL,
}) => {
  other.routes["/a.profraw"] = RAW.bytes;
  other.routes["/index.html"] =
    htmlPage(`<script>window.heard = []; addEventListener("message", ({ data }) => heard.push(data));</script>
    <iframe title="a" width="1200" height="800" src="${baseURL}embed.html"></iframe><iframe title="sibling" srcdoc="x"></iframe>`);
  await page.goto(`${other.origin}/index.html`);
  const heard = () =>
    page.evaluate(
      "heard.map(({ type, id, reason, file }) => [type, id, reason ?? file].filter(Boolean).join(' '))",
    );
  await expect.poll(heard).toEqual(["ready"]);
  await page.evaluate(`(async () => {
    const files = [{ name: "sent", bytes: await (await fetch("a.profraw")).arrayBuffer() }];
    frames[1].eval("parent.frames[0].postMessage({ proflens: 1, type: 'hello' }, '*')");
    for (const message of [{ proflens: 2, id: "a" }, { proflens: 1, type: "load", id: "b", files: ["text"] }, { proflens: 1, type: "load", id: "c", files }]) {
      frames[0].postMessage(message, "*");
    }
  })()`);
  await expect.poll(heard).toEqual(["ready", "error a version", "error b bad-request", "result c"]);
  const frame = page.frameLocator("[title=a]");
  await frame.getByRole("row", { name: /checksum/ }).click();
  await expect.poll(heard).toContain("select c sent");
  await frame
    .locator("input[type=file]")
    .setInputFiles({ name: "private", mimeType: "", buffer: RAW_8.bytes });
  await frame.getByRole("row", { name: /^measure/ }).click();
  await expect(frame.getByRole("region", { name: "Function detail" })).toContainText("measure");
  expect(
    await page.evaluate("JSON.stringify(heard, (_, v) => (typeof v === 'bigint' ? 0 : v))"),
  ).not.toMatch(/private|measure/);
});

for (const kind of ["element", "iframe"]) {
  test(`the ${kind} leaves the host its focus and its scroll position`, async ({
    page,
    other,
    baseURL,
  }) => {
    const guest =
      kind === "element"
        ? "<proflens-viewer></proflens-viewer>"
        : `<iframe title="guest" width="1200" height="800" src="${baseURL}embed.html"></iframe>`;
    await openHost(
      page,
      other,
      baseURL,
      `<input aria-label="Note"><p style="height: 3000px"></p>${guest}`,
    );
    const viewer = kind === "element" ? page : page.frameLocator("iframe");
    await expect(viewer.getByRole("option", { name: /^LLVM 22/ })).toBeAttached();
    await page.getByLabel("Note").click();
    await page.keyboard.type("before ");
    await page.evaluate(async () => {
      const bytesOf = async (name: string) => ({
        name,
        bytes: await (await fetch(name)).arrayBuffer(),
      });
      const [file, baseline] = [await bytesOf("a.profraw"), await bytesOf("old.profraw")];
      document.querySelector("proflens-viewer")?.load(file, { baseline });
      frames[0]?.postMessage({ proflens: 1, type: "load", files: [file], baseline }, "*");
    });
    await expect(viewer.getByRole("region", { name: "Scores" })).toBeAttached();
    await page.keyboard.type("after");
    await expect(page.getByLabel("Note")).toHaveValue("before after");
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });
}

test("events are plain JSON, and tell only what happened", async ({ page, other, baseURL }) => {
  other.routes["/broken.profraw"] = (response) => {
    response.writeHead(200, { "Content-Length": 9999 }).write(RAW.bytes.subarray(0, 99));
    setTimeout(() => response.destroy(), 200);
  };
  await openHost(
    page,
    other,
    baseURL,
    `<script>window.heard = [];
    for (const type of ["load", "clear"]) addEventListener("proflens-" + type, ({ detail }) => heard.push(JSON.stringify(detail)));</script>
    <proflens-viewer src="a.profraw" site="${baseURL}"></proflens-viewer>`,
  );
  const heard = async () =>
    (await page.evaluate<string[]>("heard")).map((text) => {
      const file = JSON.parse(text)?.files[0];
      return file ? `${file.name} ${file.diagnostics[0]?.reason ?? file.status}` : "clear";
    });
  const set = (properties: object) =>
    page
      .locator("proflens-viewer")
      .evaluate((viewer, given) => void Object.assign(viewer, given), properties);
  const expected = ["a.profraw ok"];
  await expect.poll(heard).toEqual(expected);
  await page.getByRole("button", { name: "Share…" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  for (const [properties, event] of [
    [{ src: "broken.profraw" }, "broken.profraw download-broken"],
    [{ src: "a.profraw", llvm: "99", site: null }, "a.profraw invalid-option"],
    [{ src: "" }, "clear"],
  ] as const) {
    await set(properties);
    expected.push(event);
    await expect.poll(heard).toEqual(expected);
    await expect(page.getByRole("dialog")).toBeHidden();
    if ("site" in properties) await expect(page.getByRole("link")).toHaveCount(0);
  }
});

test("a redirect to another origin waits for the host's consent", async ({
  page,
  other,
  baseURL,
}) => {
  const store = await listen((_, response) =>
    response.setHeader("Access-Control-Allow-Origin", "*").end(RAW.bytes),
  );
  other.routes["/moved.profraw"] = (response) =>
    response.writeHead(302, { Location: `${store.origin}/a` }).end();
  await openHost(page, other, baseURL, "<proflens-viewer></proflens-viewer>");
  const viewer = page.locator("proflens-viewer");
  for (const [answer, state] of [
    [false, "empty"],
    [true, "ready"],
  ] as const) {
    await viewer.evaluate(
      (element: ProflensViewer, agrees) =>
        new Promise<void>((asked) => {
          element.confirmRedirect = async () => {
            asked();
            return agrees;
          };
          element.src = "moved.profraw";
        }),
      answer,
    );
    await expect(viewer).toHaveAttribute("data-state", state);
  }
  store.close();
});
