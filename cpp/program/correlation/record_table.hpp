#pragma once

#include <ankerl/unordered_dense.h>

#include <string>
#include <vector>

#include "instr/formats/raw/part.hpp"
#include "program/program.hpp"

namespace proflens::program {

/// The addresses of what a run copies from the section with this purpose. Empty if there is none.
ByteRange copied_by_runs(const Image& image, std::string_view purpose);

/// What a program knows of an instrumented function.
struct FunctionRecord {
  uint64_t name_ref = 0;
  uint64_t hash = 0;
  uint64_t counters_address = 0;
  uint32_t counter_count = 0;
  uint64_t bitmap_address = 0;
  uint32_t bitmap_size = 0;
};

/// A program's records and names, as its runs would hold them without correlation.
class RecordTable {
 public:
  /// For runs that are laid out like this one.
  RecordTable(const Image& image, const raw::Part& run);
  RecordTable(const RecordTable&) = delete;
  RecordTable& operator=(const RecordTable&) = delete;

  /// False if the linker dropped the counters at this address, or a record has them already.
  bool lacks(uint64_t counters_address) const;
  void add(const FunctionRecord& record);
  /// Whole blocks of names.
  void add_names(std::string_view blocks) { names_ += blocks; }

  bool empty() const { return lengths_.empty(); }
  bool accounts_for_all_counters() const { return owned_bytes_ >= counters_.length; }

  /// Nothing may be added afterwards. They last as long as the table.
  const raw::RecordSections* finish();

 private:
  void find_undescribed();

  ByteRange counters_;
  uint64_t bitmaps_address_;
  raw::RecordLayout layout_;
  ByteOrder order_;
  uint8_t pointer_size_;
  uint64_t counter_size_;
  /// The bytes of each record's counters, by their offset.
  ankerl::unordered_dense::map<uint64_t, uint64_t> lengths_;
  uint64_t owned_bytes_ = 0;
  std::string bytes_;
  std::string names_;
  std::vector<ByteRange> undescribed_;
  raw::RecordSections sections_;
};

}  // namespace proflens::program
