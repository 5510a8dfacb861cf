// The iframe's side of the postMessage protocol, which docs/embedding.md states.
import { isCancellation, messageOf } from "../engine/errors.ts";
import type { ProflensViewer, Source } from "./element.tsx";
import { viewerOf } from "./viewer-of.ts";

const VERSION = 1;

interface Request {
  proflens: unknown;
  type?: string;
  id?: unknown;
  files?: Source[];
  baseline?: Source;
  llvm?: string;
  view?: ProflensViewer["view"];
  path?: string;
  line?: number;
  theme?: ProflensViewer["theme"];
}

export function serveParent(viewer: ProflensViewer): void {
  const send = (message: object, origin: string) =>
    parent.postMessage({ proflens: VERSION, ...message }, origin);
  /** The parent learns only of the files that it sent, and not of any that the user adds. */
  let shown: { id: unknown; origin: string; names: Set<string> } | undefined;
  /** Coverage is of all files together, so it is told only until the user adds one. */
  let sendIfUntouched = (_message: object) => {};

  async function load(
    { id, files, baseline, llvm, view, path, line, theme }: Request,
    origin: string,
  ) {
    if (!Array.isArray(files) || files.length === 0)
      throw new TypeError("`files` must list at least one file");
    shown = undefined;
    Object.assign(viewer, { llvm, view, path, line, theme });
    const loading = viewer.load(files, { baseline });
    const session = viewerOf(viewer).session.peek();
    sendIfUntouched = (message) => {
      const isUntouched =
        viewerOf(viewer).session.peek() === session &&
        session.dropCount === 1 &&
        !session.coverage.hasPickedFiles.peek();
      if (isUntouched) send({ ...message, id }, origin);
    };
    const result = await loading;
    shown = { id, origin, names: new Set(result.files.map(({ name }) => name)) };
    send({ type: "result", id, ...result }, origin);
  }

  addEventListener("message", async ({ source, origin, data }: MessageEvent<Request | null>) => {
    // An opaque origin could be answered only by a broadcast.
    if (source !== parent || origin === "null" || data?.proflens === undefined) return;
    const refuse = (reason: string, message: string) =>
      send({ type: "error", id: data.id, reason, message }, origin);
    if (data.proflens !== VERSION)
      return refuse("version", `this frame speaks version ${VERSION} of the protocol`);
    if (data.type === "hello") return send({ type: "ready" }, origin);
    if (data.type !== "load") return refuse("bad-request", `there is no request "${data.type}"`);
    await load(data, origin).catch((error) =>
      refuse(isCancellation(error) ? "superseded" : "bad-request", messageOf(error)),
    );
  });
  viewer.addEventListener("proflens-clear", () => {
    shown = undefined;
  });
  viewer.addEventListener("proflens-select", ({ detail }) => {
    if (shown?.names.has(detail.file))
      send({ type: "select", id: shown.id, ...detail }, shown.origin);
  });
  for (const type of ["coverage", "source"] as const)
    viewer.addEventListener(`proflens-${type}`, ({ detail }) =>
      sendIfUntouched({ type, ...detail }),
    );
  // It says nothing but that the frame is there, so any parent may hear it.
  if (parent !== window) send({ type: "ready" }, "*");
}
