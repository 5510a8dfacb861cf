#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "instr/model/profile.hpp"
#include "tests/support/file.hpp"

namespace proflens::testing {

/// The values seen at each site of one kind.
using Sites = std::vector<std::vector<ValueCount>>;

/// A function for a builder to write.
struct Record {
  std::string name;
  uint64_t hash = 1;
  std::vector<uint64_t> counters = {1};
  std::vector<uint8_t> bitmap;
  /// Targets are written as they stand: addresses for a raw file, NameRefs for an indexed one.
  Sites calls;
  Sites sizes;
  Sites vtables;
  /// In a raw file only.
  uint64_t address = 0;
  uint64_t timestamp = 0;
  /// One for each counter, in GPU code.
  std::vector<uint64_t> uniform_counters;
};

/// Marks "NAME.values", and in it "NAME.TotalSize", "NAME.NumValueKinds", and "NAME.KIND.Kind",
/// "NAME.KIND.NumValueSites" and "NAME.KIND.SiteCounts" for the kinds calls, sizes and vtables.
void put_value_block(File& file, const Record& record);

/// The names as one block of a names section.
std::string name_block(const std::vector<std::string>& names, bool compress);

/// Marks "id.length" and "id.bytes" for the first.
void put_binary_ids(File& file, const std::vector<std::string>& ids, bool pad);

/// A line for each function: "f 0x1f [5 0] bitmap 0a01 calls (g:3 ?:1)() sizes (8:2)".
/// A target of 0 is "?", and one without a name is its NameRef.
std::string dump(const Profile& profile);

}  // namespace proflens::testing
