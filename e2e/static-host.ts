// The plainest of static hosts, for the tests. It is not `vite preview`, of which a project can run
// only one, and that one is for `npm start`.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

/** As on a project's pages. */
const BASE = "/any/sub-path/";

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Playwright's global set-up. Returns its tear-down. */
export default async function serveSite() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://host").pathname.replace(/\/$/, "/index.html");
    const file = join("dist/site", path.slice(BASE.length));
    const body = path.startsWith(BASE) && (await readFile(file).catch(() => undefined));
    if (!body) return response.writeHead(404).end();
    response
      .setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream")
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  process.env.PROFLENS_E2E_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`;
  return () => server.close();
}
