#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "coverage/mapping/decisions.hpp"
#include "coverage/mapping/expressions.hpp"

namespace proflens::coverage {

/// A function's record in a profile. It is empty for one that never ran.
struct Counts {
  std::span<const uint64_t> counters;
  Bytes bitmap;
};

struct Decoded {
  /// Without its name and its files.
  Function function;
  /// Whether the mapping uses a counter that the profile does not have.
  bool lacks_counter = false;
  /// How many counts came out below zero, and where the first did.
  uint32_t negatives = 0;
  FileId first_negative_file = 0;
  uint32_t first_negative_line = 0;
};

/// Reads the numbers by which a mapping names its files, and gives what follows them.
OrFault<Bytes> read_file_ids(Bytes mapping, std::span<const FileIndex> unit_files,
                             std::vector<FileIndex>& files);

/// Whether the mapping only stands for a function that its object did not emit: nothing in it
/// refers to a counter.
bool is_placeholder(uint64_t hash, Bytes mapping);

/// Turns mappings into functions with counts. Each thread has its own.
class Decoder {
 public:
  /// The regions and branches go into this memory.
  Decoder(std::pmr::memory_resource& memory, bool needs_decisions)
      : memory_(&memory), needs_decisions_(needs_decisions) {}

  /// `rest` is what `read_file_ids` gave.
  OrFault<Decoded> decode(Bytes rest, size_t file_ids, const Counts& counts);

 private:
  static constexpr uint32_t kNoRegion = UINT32_MAX;

  /// What is known of a file id.
  struct Stretch {
    /// The expansion that leads to it.
    uint32_t expansion = kNoRegion;
    /// The count with which it begins. If that is an expansion's, the index of that region.
    uint64_t first_count = 0;
    uint32_t first_expansion = kNoRegion;
    uint32_t first_region = 0;
  };

  OrFault<> read_region(Numbers& numbers, FileId id, uint32_t& line, bool is_first);
  uint64_t count_of(Reference reference, const Region& where);
  OrFault<> count_expansions();

  std::pmr::memory_resource* memory_;
  bool needs_decisions_;
  Expressions expressions_;
  Decisions decisions_;
  std::vector<Region> regions_;
  std::vector<Branch> branches_;
  std::vector<Stretch> stretches_;
  std::vector<FileId> top_down_;
  Decoded decoded_;
};

/// A copy that lasts as long as the memory.
template <typename T>
std::span<T> copy_into(std::pmr::memory_resource& memory, std::span<const T> items) {
  if (items.empty()) return {};
  T* const copy = static_cast<T*>(memory.allocate(items.size_bytes(), alignof(T)));
  std::uninitialized_copy(items.begin(), items.end(), copy);
  return {copy, items.size()};
}

}  // namespace proflens::coverage
