// npm run release: builds everything, and packs the files of a release into dist/release/.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { announce } from "./setup/process.ts";
import { buildEverything } from "./setup/products.ts";
import { packRelease } from "./setup/release.ts";

const FOLDER = "dist/release";

await buildEverything();
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER);
packRelease(FOLDER);
announce(`${FOLDER}/ has ${readdirSync(FOLDER).join(", ")}`);
