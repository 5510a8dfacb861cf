// On the caller's thread: Node cannot send a Blob that is backed by a file to a worker.
import type { Remote } from "comlink";
import { Backend } from "../backend.ts";
import { WorkerLink } from "../worker-link.ts";
import { createInlineCore } from "./inline-core.ts";

export const connect = () =>
  new WorkerLink(
    createInlineCore().then((core) => new Backend(core) as unknown as Remote<Backend>),
  );
