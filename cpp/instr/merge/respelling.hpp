#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>

namespace proflens {

/// For each name that is to be spelt in another way, its NameRef and that of the other spelling.
using Respelling = ankerl::unordered_dense::map<uint64_t, uint64_t>;

inline uint64_t respelt(const Respelling& respelling, uint64_t name_ref) {
  const auto found = respelling.find(name_ref);
  return found == respelling.end() ? name_ref : found->second;
}

}  // namespace proflens
