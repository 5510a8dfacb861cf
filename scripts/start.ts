import { announce, run } from "./setup/process.ts";
import { buildSite } from "./setup/products.ts";

await buildSite();
announce("Serving dist/site until you press Ctrl+C");
run("vite", ["preview", "--host", "127.0.0.1", ...process.argv.slice(2)]);
