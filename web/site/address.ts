// What the site's own address asks for: a shared report, or a file to fetch.
import { inputFromUrl, parseUrl } from "../engine/fetching.ts";
import type { Collect } from "../viewer/state/session.ts";
import type { Viewer } from "../viewer/state/viewer.ts";

/** All that follows `url=` is the address, whether it was percent-encoded or pasted as it is. */
function addressIn(fragment: string): string {
  const text = fragment.slice("url=".length);
  const isEncoded = !text.includes("/") && /%2F/i.test(text);
  return isEncoded
    ? (new URLSearchParams(`a=${text.replaceAll("+", "%2B")}`).get("a") ?? text)
    : text;
}

export function followAddress(viewer: Viewer, consent: HTMLDialogElement): void {
  /** Resolves to whether the user agrees. */
  function ask(whence: string, url: URL): Promise<boolean> {
    consent.querySelector("strong")?.replaceChildren(whence);
    consent.querySelector("code")?.replaceChildren(url.href);
    consent.returnValue = "";
    consent.showModal();
    return new Promise((resolve) => {
      // The event of an earlier question can come after this one is shown.
      consent.onclose = () => consent.open || resolve(consent.returnValue === "fetch");
    });
  }

  async function fetchFile(address: string): Promise<void> {
    const url = parseUrl(address);
    const isForeign = url?.protocol.startsWith("http") && url.origin !== location.origin;
    if (url && isForeign) {
      viewer.leave();
      if (!(await ask(url.origin, url))) return;
    }
    const confirm = (from: URL) => ask("another site, to which this one redirects", from);
    const collect: Collect = async (signal) => [await inputFromUrl(address, signal, confirm)];
    if (viewer.hasOwnFiles()) {
      viewer.leave();
      return viewer.add(collect);
    }
    return viewer.visit(async (session) => {
      await session.add(collect);
      const isCancelled = session.files.isEmpty.peek() && !session.notice.peek();
      if (isCancelled && viewer.session.peek() === session) viewer.leave();
    });
  }

  async function follow(): Promise<void> {
    const { hash, href } = location;
    const fragment = hash.slice(1);
    consent.close("");
    if (fragment.startsWith("url=")) await fetchFile(addressIn(fragment));
    // A link can be cut off anywhere.
    else if (fragment && "report=".startsWith(fragment.slice(0, "report=".length)))
      await viewer.visit((session) => session.showLink(href));
    else return viewer.leave();
    // The address must not go on telling of what is no longer shown.
    if (location.hash === hash) history.replaceState(null, "", location.pathname + location.search);
  }

  addEventListener("hashchange", follow);
  follow();
}
