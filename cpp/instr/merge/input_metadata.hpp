#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "instr/merge/hash_scheme.hpp"
#include "instr/merge/program_identity.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// What decides the meaning of one profile's counters and hashes. A raw file can have several.
struct ProfileTraits {
  uint64_t flags = 0;
  /// 0 for text.
  uint32_t version = 0;
  bool has_bitmaps = false;
  HashEvidence hashes;

  bool operator==(const ProfileTraits&) const = default;
};

/// What a checked input holds besides its functions.
struct InputMetadata {
  uint64_t functions = 0;
  uint64_t total_count = 0;
  /// 0 unless it was asked for.
  uint64_t counts_digest = 0;
  uint64_t flags = 0;
  /// Only profiles with functions: the others have no say in the kind of the result.
  std::vector<ProfileTraits> profiles;
  std::vector<std::string> binary_ids;
  std::vector<TemporalTrace> traces;
  uint64_t trace_stream_size = 0;
  /// Only for a raw file that was whole, whose translation units are then known too.
  std::optional<ProgramIdentity> identity;
  bool has_memprof = false;
  bool has_uniformity = false;

  bool operator==(const InputMetadata&) const = default;
};

InputMetadata metadata_of(const Profile& profile, const FileInfo& info);

}  // namespace proflens
