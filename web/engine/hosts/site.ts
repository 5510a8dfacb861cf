// The worker and the wasm as files of their own, which is the least to download.
import wasmUrl from "../../../build/wasm/core.wasm?url";
import { WorkerLink } from "../worker-link.ts";

/** Not `compileStreaming`, which fails on a host that does not know the type of a .wasm file. */
export async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`${response.url} answered with status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export const connect = (module: Promise<WebAssembly.Module>) =>
  WorkerLink.to(new Worker(new URL("../worker.ts", import.meta.url), { type: "module" }), module);
