#include "cli/node_files.hpp"

#ifdef __EMSCRIPTEN__

#include <cstdlib>

#include "base/diagnostics/limits.hpp"

// node-files.js has these.
extern "C" double node_file_size(const char* path);
extern "C" double node_read_file(const char* path, uint8_t* into, double size);

std::optional<uint64_t> proflens::cli::node::read_regular_file(const std::string& path,
                                                               Buffer& buffer) {
  const double size = node_file_size(path.c_str());
  if (size == 0 || size > limits::kWasmFileBytes || !buffer.resize(static_cast<uint64_t>(size)))
    return std::nullopt;
  const double got = node_read_file(path.c_str(), buffer.data(), size);
  if (got < 0) return std::nullopt;
  return static_cast<uint64_t>(got);
}

#else

std::optional<uint64_t> proflens::cli::node::read_regular_file(const std::string&, Buffer&) {
  return std::nullopt;
}
#endif
