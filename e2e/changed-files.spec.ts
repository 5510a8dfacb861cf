import { appendFileSync, rmSync, truncateSync, utimesSync } from "node:fs";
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
    await expect(viewer.account.filter({ hasNotText: "Not merged" })).toHaveText([
      /^gone.*Rejected/,
      /^grown.*Rejected/,
      /^shrunk.*Rejected/,
    ]);
  });
}
