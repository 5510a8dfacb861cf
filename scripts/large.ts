// npm run large: the tests that need up to 6 GiB of memory, which `npm test` does not ask for.
import { ensureChromium } from "./setup/browser.ts";
import { run } from "./setup/process.ts";
import { buildEverything } from "./setup/products.ts";

await buildEverything();
run("vitest", ["run", "--mode=large"]);
ensureChromium();
run("playwright", ["test", "--project=large", "--workers=1"]);
