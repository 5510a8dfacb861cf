import { appendFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { RAW } from "./files.ts";
import { test } from "./viewer-page.ts";

for (const [size, runs] of [
  ["small", 2],
  ["large", Math.ceil(7e6 / RAW.bytes.length)],
] as const) {
  test(`${size} files that went or changed after they were opened are rejected`, async ({
    viewer,
  }) => {
    const bytes = Buffer.concat(Array(runs).fill(RAW.bytes));
    // Enough that each changed file has healthy ones before and after it, in its own stream too.
    const healthy = (prefix: string) => [1, 2, 3, 4].map((number) => `${prefix}${number}`);
    const names = [...healthy("a"), ...healthy("b"), "gone", "c", "grown", "d", "shrunk"];
    names.push(...healthy("e"));
    await viewer.dropToMerge(...names.map((name) => ({ name, bytes })));
    const path = (name: string) => join(viewer.folder, name);
    rmSync(path("gone"));
    appendFileSync(path("grown"), RAW.bytes);
    truncateSync(path("shrunk"), bytes.length - RAW.bytes.length);
    for (const name of ["grown", "shrunk"]) utimesSync(path(name), 1, 1);
    await viewer.merge();
    await expect(viewer.account.filter({ hasNotText: "Merged" })).toHaveText([
      /^gone.*Rejected/,
      /^grown.*Rejected/,
      /^shrunk.*Rejected/,
    ]);
  });
}

test("a file that is overwritten while its streams wait is rejected @chromium", async ({
  viewer,
  page,
}) => {
  const bytes = Buffer.concat(Array(Math.ceil(20e6 / RAW.bytes.length)).fill(RAW.bytes));
  await viewer.dropToMerge(RAW, { name: "overwritten", bytes });
  // Holds back the call that takes the second file, which by then is being read ahead.
  await page.exposeFunction("overwrite", async () => {
    await page.waitForTimeout(1000);
    writeFileSync(join(viewer.folder, "overwritten"), bytes, { flag: "r+" });
    utimesSync(join(viewer.folder, "overwritten"), 1, 1);
  });
  await page.evaluate(`{
    const post = MessagePort.prototype.postMessage;
    let feeds = 0;
    MessagePort.prototype.postMessage = async function (message, ...rest) {
      if (message.path?.[0] === "feedJob" && ++feeds === 2) await overwrite();
      post.call(this, message, ...rest);
    };
  }`);
  await viewer.merge();
  await expect(viewer.account.filter({ hasNotText: "Merged" })).toHaveText([
    /^overwritten.*Rejected/,
  ]);
});
