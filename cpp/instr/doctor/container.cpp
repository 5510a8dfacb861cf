#include "instr/doctor/container.hpp"

#include <tuple>

#include "base/bytes/zlib.hpp"
#include "instr/doctor/causes/causes.hpp"

namespace proflens {

std::string_view container_of(Bytes start) {
  if (!is_gzip(start)) return causes::container_at(start);
  constexpr uint64_t kTarHeader = 512;
  Buffer inflated;
  std::ignore = gunzip(start, kTarHeader, inflated);
  return causes::container_at(inflated.bytes()) == "tar" ? "tar.gz" : "";
}

}  // namespace proflens
