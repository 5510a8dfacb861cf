// The worker and the wasm inside the script, so that it needs nothing of a bundler or another origin.
import { WorkerLink } from "../worker-link.ts";
import InlineWorker from "./embedded-worker.ts?worker&inline";

export const connect = () => WorkerLink.to(new InlineWorker());
