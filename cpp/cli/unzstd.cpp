#include "cli/unzstd.hpp"

#ifdef __EMSCRIPTEN__

// node-zstd.js has these.
extern "C" int node_has_zstd();
extern "C" int node_unzstd(const uint8_t* packed, size_t packed_size, uint8_t* plain, size_t size);

proflens::program::dwarf::Unzstd proflens::cli::host_unzstd() {
  if (node_has_zstd() == 0) return nullptr;
  return [](Bytes packed, std::span<uint8_t> plain) {
    return node_unzstd(packed.data(), packed.size(), plain.data(), plain.size()) != 0;
  };
}

#else

#include <zstd.h>

proflens::program::dwarf::Unzstd proflens::cli::host_unzstd() {
  return [](Bytes packed, std::span<uint8_t> plain) {
    return ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) ==
           plain.size();
  };
}
#endif
