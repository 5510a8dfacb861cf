// Each writes the bytes that llvm-profdata 22 would, but for the order of the metadata. The profile
// must have nothing that the encoding cannot hold.
#pragma once

#include <cstdint>

#include "base/bytes/sink.hpp"
#include "sample/model/name_order.hpp"

namespace proflens::sample {

void write_text(const Profile& profile, const NameOrder& order, Sink& out);
void write_binary(const Profile& profile, const NameOrder& order, Sink& out);

/// What the oldest release that is to read an extbinary file knows.
enum class Dialect : uint8_t {
  /// Hashes have no fixed length.
  Llvm10,
  /// There is no section for contexts, and inlined callees have no metadata.
  Llvm12,
  Llvm14,
};

void write_extbinary(const Profile& profile, const NameOrder& order, Dialect dialect, Sink& out);

}  // namespace proflens::sample
