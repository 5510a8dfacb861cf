import { messageOf } from "./errors.ts";
import type { Failure, Input } from "./types.ts";

/** Relative to the page. `URL.parse` would need Safari 18. */
export function parseUrl(address: string): URL | null {
  try {
    return new URL(address, document.baseURI);
  } catch {
    return null;
  }
}

function fileNameIn({ pathname, host }: URL): string {
  const last = pathname.split("/").findLast(Boolean) ?? host;
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}

/** Fetches a file. Whatever keeps it from coming is the input's failure; only an abort rejects. */
export async function inputFromUrl(address: string, signal: AbortSignal): Promise<Input> {
  const url = parseUrl(address);
  if (!url || !["http:", "https:", "blob:", "data:"].includes(url.protocol)) {
    return { name: "address", failure: { kind: "bad-address", detail: address } };
  }
  const name = url.host ? fileNameIn(url) : "profile";
  const failed = (failure: Failure) => ({ name, failure });
  let response: Response | undefined;
  try {
    response = await fetch(url, { signal, referrerPolicy: "no-referrer" });
    if (!response.ok)
      return failed({ kind: "http-error", amount: response.status, detail: response.statusText });
    const blob = await response.blob();
    const isPage =
      blob.type.startsWith("text/html") && /^\s*</.test(await blob.slice(0, 1024).text());
    return isPage
      ? failed({ kind: "login-page", detail: response.url.replace(/\?.*/, "") })
      : { name, blob };
  } catch (error) {
    signal.throwIfAborted();
    return failed({ kind: response ? "unreadable" : "fetch-refused", detail: messageOf(error) });
  }
}
