import { run } from "./setup/process.ts";
import { buildSite } from "./setup/products.ts";

await buildSite();
run("vite", ["preview", "--host", "127.0.0.1", ...process.argv.slice(2)]);
