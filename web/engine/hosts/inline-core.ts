import createCore from "#core";
import wasmUrl from "../../../build/wasm/core.wasm?url&inline";

/** Not by a fetch of the data: URL, which a Content-Security-Policy would have to allow. */
export function createInlineCore() {
  const text = atob(wasmUrl.slice(wasmUrl.indexOf(",") + 1));
  const wasmBinary = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return createCore({ wasmBinary, locateFile: (name: string) => name });
}
