// What the site's own address asks for: a shared report, or a file to fetch.
import type { ProflensViewer } from "../embed/element.tsx";
import { parseUrl } from "../engine/fetching.ts";

/** All that follows `url=` is the address, whether it was percent-encoded or pasted as it is. */
function addressIn(fragment: string): string {
  const text = fragment.slice("url=".length);
  const isEncoded = !text.includes("/") && /%2F/i.test(text);
  return isEncoded
    ? (new URLSearchParams(`a=${text.replaceAll("+", "%2B")}`).get("a") ?? text)
    : text;
}

export function followAddress(viewer: ProflensViewer, consent: HTMLDialogElement): void {
  /** Resolves to whether the user agrees. */
  function ask(whence: string, url: URL): Promise<boolean> {
    consent.querySelector("strong")?.replaceChildren(whence);
    consent.querySelector("code")?.replaceChildren(url.href);
    consent.returnValue = "";
    consent.showModal();
    return new Promise((resolve) => {
      consent.onclose = () => resolve(consent.returnValue === "fetch");
    });
  }
  viewer.confirmRedirect = (url) => ask("another site, to which this one redirects", url);

  async function fetchFile(address: string) {
    const url = parseUrl(address);
    const isForeign = url?.protocol.startsWith("http") && url.origin !== location.origin;
    if (!url || !isForeign || (await ask(url.origin, url))) viewer.src = address;
  }

  function follow(event?: HashChangeEvent) {
    const fragment = location.hash.slice(1);
    if (fragment.startsWith("url=")) fetchFile(addressIn(fragment));
    // A link can be cut off anywhere.
    else if (fragment && "report=".startsWith(fragment.slice(0, "report=".length)))
      viewer.openLink(location.href);
    // Back, from an address that showed something to one that does not.
    else if (/#(report|url)=/.test(event?.oldURL ?? "")) viewer.src = "";
  }

  // The address must not go on telling of a report that is no longer shown.
  const forget = () => history.replaceState(null, "", location.pathname + location.search);
  viewer.addEventListener("proflens-clear", forget);
  viewer.addEventListener("proflens-load", () => location.hash.startsWith("#report=") && forget());
  addEventListener("hashchange", follow);
  follow();
}
