import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { open } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import { FILE_LIST_ATTRIBUTE, type ListedFile } from "../standalone/file-list.ts";
import type { ServedFile } from "./served-files.ts";

const LOOPBACK = "127.0.0.1";
const FILE_LIST = "files.json";
const PRIVATE = new Map([
  ["Cache-Control", "no-store"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
]);

async function sendFile(path: string, response: ServerResponse): Promise<void> {
  const file = await open(path);
  response.setHeader("Content-Type", "application/octet-stream");
  await pipeline(file.createReadStream(), response);
}

/**
 * Serves the page and the listed files below a random path. A request names a file by its number,
 * so no part of one is ever taken for a path.
 */
export async function serve(page: string, list: () => ServedFile[], port: number) {
  const root = `/${randomUUID()}/`;
  // Other users of the machine can read a browser's command line, so that gets an address that
  // works once.
  let entrance: string | undefined = `/${randomUUID()}`;
  const listingPage = page.replace(
    "<proflens-viewer>",
    `<proflens-viewer ${FILE_LIST_ATTRIBUTE}="${FILE_LIST}">`,
  );
  const addressOfPath = new Map<string, string>();
  const pathAt = new Map<string, string>();

  function listed({ path, name }: ServedFile): ListedFile {
    const url = addressOfPath.get(path) ?? `${root}files/${pathAt.size}`;
    addressOfPath.set(path, url);
    pathAt.set(url, path);
    return { name, url };
  }

  const server = createServer(({ url = "" }, response) => {
    response.setHeaders(PRIVATE);
    const path = pathAt.get(url);
    if (url === entrance) {
      entrance = undefined;
      response.writeHead(303, { Location: root }).end();
    } else if (url === root) {
      response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(listingPage);
    } else if (url === root + FILE_LIST) {
      response.writeHead(200, { "Content-Type": "application/json" });
      response.end(JSON.stringify(list().map(listed)));
    } else if (path === undefined) {
      response.writeHead(404).end();
    } else {
      sendFile(path, response).catch(({ code }: NodeJS.ErrnoException) =>
        response.headersSent ? response.destroy() : response.writeHead(500, code).end(),
      );
    }
  });
  await once(server.listen(port, LOOPBACK), "listening");
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return { address: origin + root, oneTimeAddress: origin + entrance };
}
