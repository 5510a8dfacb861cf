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
  function fetchFile(address: string) {
    const url = parseUrl(address);
    const fetchIt = () => viewer.setAttribute("src", address);
    if (!url?.protocol.startsWith("http") || url.origin === location.origin) return fetchIt();
    consent.querySelector("strong")?.replaceChildren(url.origin);
    consent.querySelector("code")?.replaceChildren(url.href);
    consent.returnValue = "";
    consent.onclose = () => consent.returnValue === "fetch" && fetchIt();
    consent.showModal();
  }

  function follow() {
    const fragment = location.hash.slice(1);
    if (fragment.startsWith("url=")) fetchFile(addressIn(fragment));
    // A link can be cut off anywhere.
    else if (fragment && "report=".startsWith(fragment.slice(0, "report=".length)))
      viewer.openLink(location.href);
  }

  // The address must not go on telling of a report that is no longer shown.
  const forget = () => history.replaceState(null, "", location.pathname + location.search);
  viewer.addEventListener("proflens-clear", forget);
  viewer.addEventListener("proflens-load", () => location.hash.startsWith("#report=") && forget());
  addEventListener("hashchange", follow);
  follow();
}
