// An Emscripten library for unzstd.cpp. The build puts the wasm of zstddec into Module.zstdWasm.
addToLibrary({
  node_has_zstd__sig: "i",
  node_has_zstd: () => (Module.zstdWasm ? 1 : 0),

  // An instance for each section, because wasm never gives memory back.
  node_unzstd__sig: "ipppp",
  node_unzstd: (packed, packedSize, plain, size) => {
    const module = new WebAssembly.Module(Buffer.from(Module.zstdWasm, "base64"));
    const env = { emscripten_notify_memory_growth() {} };
    const zstd = new WebAssembly.Instance(module, { env }).exports;
    const from = zstd.malloc(packedSize) >>> 0;
    const to = zstd.malloc(size) >>> 0;
    if (from === 0 || to === 0) return 0;
    new Uint8Array(zstd.memory.buffer).set(HEAPU8.subarray(packed, packed + packedSize), from);
    if (zstd.ZSTD_decompress(to, size, from, packedSize) !== size) return 0;
    HEAPU8.set(new Uint8Array(zstd.memory.buffer, to, size), plain);
    return 1;
  },
});
