// npm run dev [-- --port N]: the page from its sources, following every edit, of the C++ too.
import { resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import prefresh from "@prefresh/vite";
import { createServer } from "vite";
import { announce, ScriptError } from "./setup/process.ts";
import { buildCore } from "./setup/products.ts";

/** A checkout or a formatter changes many files at once. */
const QUIET_MS = 200;

const { values } = parseArgs({ options: { port: { type: "string", default: "5173" } } });
await buildCore();
const server = await createServer({
  // An edited view is swapped in place, so the files that are open stay open.
  plugins: [prefresh({ include: /web\/viewer\/views\// })],
  server: {
    host: "127.0.0.1",
    port: Number(values.port),
    // The page reloads once, when a whole build has succeeded.
    watch: { ignored: [resolve("build/**")] },
  },
});

/** The compiler blocks the server, so no page loads a half-written module. */
async function recompile(): Promise<void> {
  try {
    await buildCore();
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    announce("The C++ does not compile. The page keeps the last build");
    return;
  }
  server.environments.client.moduleGraph.invalidateAll();
  server.hot.send({ type: "full-reload" });
}

let timer: NodeJS.Timeout | undefined;
server.watcher.add(resolve("cpp")).on("all", (_event, path) => {
  if (!path.startsWith(resolve("cpp") + sep) || !/\.[ch]pp$/.test(path)) return;
  clearTimeout(timer);
  timer = setTimeout(recompile, QUIET_MS);
});

await server.listen();
announce("Serving the page from its sources until you press Ctrl+C");
server.printUrls();
