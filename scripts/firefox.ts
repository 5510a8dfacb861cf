// npm run firefox [-- FILTER]: the main flows of the page, in a stock Firefox from conda-forge.
import { join } from "node:path";
import { condaEnvironment } from "./setup/conda.ts";
import { run } from "./setup/process.ts";
import { buildEverything } from "./setup/products.ts";

await buildEverything();
process.env.PROFLENS_FIREFOX ??= join(
  condaEnvironment("firefox", ["firefox=157"]),
  "bin/FirefoxApp/firefox",
);
run("playwright", ["test", "--project=firefox", ...process.argv.slice(2)]);
