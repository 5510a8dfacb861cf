// The viewer as one HTML file. It works from a disk, and `proflens view` serves it.
import { acceptDrops } from "../embed/drop-target.ts";
import "../embed/element.tsx";
import { viewerOf } from "../embed/viewer-of.ts";
import { inputFromUrl } from "../engine/fetching.ts";
import type { Input } from "../engine/types.ts";
import "../site/site.css";
import { FILE_LIST_ATTRIBUTE, type ListedFile } from "./file-list.ts";

/** As many as a browser asks of one server at a time. */
const FETCHES_AT_ONCE = 6;

/** They are opened as if they had been dropped together. */
async function fetchListed(address: string, signal: AbortSignal): Promise<Input[]> {
  const list = await inputFromUrl(address, signal);
  if (!("blob" in list)) return [list];
  const files: ListedFile[] = JSON.parse(await list.blob.text());
  const inputs: Input[] = [];
  const queue = files.entries();
  const work = async () => {
    for (const [index, { name, url }] of queue)
      inputs[index] = { ...(await inputFromUrl(url, signal)), name, isFound: files.length > 1 };
  };
  await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, work));
  return inputs;
}

const viewer = document.querySelector("proflens-viewer");
if (!viewer) throw new Error("the page has no viewer");
acceptDrops(document.documentElement, viewer);

const list = viewer.getAttribute(FILE_LIST_ATTRIBUTE);
if (list) viewerOf(viewer).add((signal) => fetchListed(list, signal));

function showLink(): void {
  if (location.hash.startsWith("#report=")) viewer?.openLink(location.href);
}
addEventListener("hashchange", showLink);
showLink();
