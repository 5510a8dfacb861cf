import { Viewer } from "../viewer/state/viewer.ts";

const viewers = new WeakMap<Element, Viewer>();

/** The state behind an element. Our own site steers it further than a host can. */
export function viewerOf(element: Element): Viewer {
  const viewer = viewers.get(element) ?? new Viewer();
  viewers.set(element, viewer);
  return viewer;
}
