// The worker and the wasm inside the script, so that it needs nothing of a bundler or another origin.
import InlineWorker from "../worker.ts?worker&inline";
import { WorkerLink } from "../worker-link.ts";

export { compile } from "./inline-wasm.ts";

export const connect = (module: Promise<WebAssembly.Module>) =>
  WorkerLink.to(new InlineWorker(), module);
