// The worker and the wasm as files of their own, which is the least to download.
import { WorkerLink } from "../worker-link.ts";

export const connect = () =>
  WorkerLink.to(new Worker(new URL("./site-worker.ts", import.meta.url), { type: "module" }));
