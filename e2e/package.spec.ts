// The packed package, installed in an empty folder outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { build } from "vite";
import { zip } from "./archives.ts";
import { cut, RAW } from "./files.ts";
import { listen, sendFile } from "./hosts.ts";
import { htmlPage } from "./second-origin.ts";

test.describe.configure({ mode: "default" });

let folder: string;
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8" });
const write = (name: string, content: string | Buffer) =>
  writeFileSync(join(folder, name), content);

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "proflens-package-"));
  write("package.json", `{"type": "module", "private": true}`);
  const [{ filename }] = Object.values<{ filename: string }>(
    JSON.parse(run("npm", "pack", "--json", "--ignore-scripts", resolve("."))),
  ) as [{ filename: string }];
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${filename}`);
  write("a.profraw", RAW.bytes);
  write(
    "runs.zip",
    await zip({
      a: RAW.bytes,
      b: RAW.bytes,
      cut: cut(RAW, 1200).bytes,
      log: Buffer.from("PASS\n"),
    }),
  );
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("its command runs", () => {
  expect(run("node_modules/.bin/proflens", "check", "a.profraw")).toContain("1 fine");
});

test("its API runs in Node, and lets it exit", () => {
  write(
    "use.js",
    `import { openAsBlob } from "node:fs";
    import { check, diff, merge, open, openLink, share } from "proflens";
    const [one, runs] = [await openAsBlob("a.profraw"), { name: "runs.zip", bytes: await openAsBlob("runs.zip") }];
    const { files, set_aside } = await check(runs, { llvm: 22 });
    const { output, account } = await merge([runs, { name: "heavy", bytes: one, weight: 3 }], { skipBadInputs: true });
    const { figures, passed, culprits } = await diff(output, one, { minTotal: 50, top: 1 });
    const { report } = await openLink((await share(runs, "https://example.org/")).plain);
    console.log(JSON.stringify([files.map(({ name, status }) => name + " " + status), set_aside, account.totals.merged, figures.total_ratio, passed,
      culprits.length, (await open(output)).report.functions, report.groups[0].code, await check("a.profraw").catch((error) => error.name)]));`,
  );
  expect(JSON.parse(run("node", "use.js"))).toEqual([
    ["runs.zip/a ok", "runs.zip/b ok", "runs.zip/cut error"],
    [{ name: "runs.zip/log", size: 5 }],
    3,
    0.2,
    false,
    1,
    14,
    "truncated",
    "TypeError",
  ]);
});

test("its types hold without any other package", () => {
  write(
    "use.ts",
    `import { check, type FileReport } from "proflens";
    import "proflens/element";
    const files: FileReport[] = (await check(new Blob())).files;
    const viewer = document.createElement("proflens-viewer");
    viewer.addEventListener("proflens-load", ({ detail }) => detail.files[0]?.summary?.total_count.padStart(9));
    // @ts-expect-error: a count is a bigint
    const total: number | undefined = files[0]?.summary?.total_count;
    // @ts-expect-error: there is no such view
    viewer.view = "poster";`,
  );
  const flags = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--lib",
    "es2022,dom",
  ];
  expect(run(resolve("node_modules/.bin/tsc"), ...flags, "use.ts")).toBe("");
});

test("its element and its API work in a host that Vite bundles", async ({ page }) => {
  write(
    "index.html",
    htmlPage(
      `<output></output><proflens-viewer></proflens-viewer><script type="module" src="./main.js"></script>`,
    ),
  );
  write(
    "main.js",
    `import { check } from "proflens";
    import "proflens/element";
    import url from "./runs.zip?url&no-inline";
    document.querySelector("proflens-viewer").src = url;
    document.querySelector("output").value = (await check(await (await fetch(url)).blob())).files.map(({ status }) => status);`,
  );
  await build({ root: folder, configFile: false, logLevel: "error" });
  const host = await listen(({ url = "" }, response) =>
    sendFile(response, join(folder, "dist"), url),
  );
  await page.goto(host.origin);
  await expect(page.locator("output")).toHaveText("ok,ok,error");
  await page.getByRole("tab", { name: "Explore" }).click();
  await expect(page.getByRole("button", { name: /^checksum.*%$/ })).toBeVisible();
  host.close();
});
