// npm run webkit [-- FILTER]: the main flows of the page, in WebKitGTK on a virtual display.
import { ensureWebKit } from "./setup/browser.ts";
import { run } from "./setup/process.ts";
import { buildSite } from "./setup/products.ts";

ensureWebKit();
await buildSite();
run("xvfb-run", ["-a", "playwright", "test", "--project=webkit", ...process.argv.slice(2)]);
