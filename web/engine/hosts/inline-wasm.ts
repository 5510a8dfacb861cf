import wasmUrl from "../../../build/wasm/core.wasm?url&inline";

/** Not by a fetch of the data: URL, which a Content-Security-Policy would have to allow. */
export function compile(): Promise<WebAssembly.Module> {
  const text = atob(wasmUrl.slice(wasmUrl.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return WebAssembly.compile(bytes);
}
