// On the caller's thread: Node cannot send a Blob that is backed by a file to a worker.
import type { Remote } from "comlink";
import { Backend } from "../backend.ts";
import { WorkerLink } from "../worker-link.ts";

export { compile } from "./inline-wasm.ts";

export const connect = (module: Promise<WebAssembly.Module>) =>
  new WorkerLink(module.then(Backend.start) as unknown as Promise<Remote<Backend>>);
