import { cancellation, isCancellation, messageOf } from "./errors.ts";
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

/** Asked before a redirect leads away from the page's origin. */
export type ConfirmRedirect = (address: URL) => Promise<boolean>;

/** A browser does not tell where a redirect leads, but it can refuse one that leaves the origin. */
async function fetchConfirmed(url: URL, options: RequestInit, confirm?: ConfirmRedirect) {
  if (!confirm || url.origin !== location.origin) return fetch(url, options);
  return fetch(url, { ...options, mode: "same-origin" }).catch(async (error) => {
    const { type } = await fetch(url, { ...options, redirect: "manual" });
    if (type !== "opaqueredirect") throw error;
    if (await confirm(url)) return fetch(url, options);
    throw cancellation();
  });
}

/** Fetches a file. Whatever keeps it from coming is the input's failure; only a cancel rejects. */
export async function inputFromUrl(
  address: string,
  signal: AbortSignal,
  confirm?: ConfirmRedirect,
): Promise<Input> {
  const url = parseUrl(address);
  if (!url || !["http:", "https:", "blob:", "data:"].includes(url.protocol)) {
    return { name: "address", failure: { kind: "bad-address", detail: address } };
  }
  const name = url.host ? fileNameIn(url) : "profile";
  const failed = (failure: Failure) => ({ name, failure });
  let response: Response | undefined;
  try {
    response = await fetchConfirmed(url, { signal, referrerPolicy: "no-referrer" }, confirm);
    if (!response.ok)
      return failed({ kind: "http-error", amount: response.status, detail: response.statusText });
    const blob = await response.blob();
    const isPage =
      blob.type.startsWith("text/html") && /^\s*</.test(await blob.slice(0, 1024).text());
    return isPage
      ? failed({ kind: "login-page", detail: response.url.replace(/\?.*/, "") })
      : { name, blob };
  } catch (error) {
    if (isCancellation(error)) throw error;
    return failed({
      kind: response ? "download-broken" : "fetch-refused",
      detail: messageOf(error),
    });
  }
}
