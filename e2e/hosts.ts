// Servers for the tests, each an origin of its own on this machine.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function listen(handle: RequestListener) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export function send(response: ServerResponse, path: string, body?: string | Buffer): void {
  if (body === undefined) response.writeHead(404, "Not Found").end();
  else
    response
      .setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream")
      .end(body);
}

export async function sendFile(
  response: ServerResponse,
  folder: string,
  path: string,
): Promise<void> {
  const file = join(folder, path.replace(/(^|\/)$/, "$1index.html"));
  send(response, file, await readFile(file).catch(() => undefined));
}
