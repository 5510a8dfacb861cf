#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "instr/formats/raw/records.hpp"

namespace proflens::raw {

/// Finds the record of the function that was loaded at an address.
class FunctionAddresses {
 public:
  FunctionAddresses() = default;
  explicit FunctionAddresses(const Records& records);

  /// Of functions that the linker folded into one, the first.
  std::optional<uint32_t> record_at(uint64_t address) const {
    const auto found = records_.find(address);
    return found == records_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  ankerl::unordered_dense::map<uint64_t, uint32_t> records_;
};

/// Finds the vtable that an address points into.
class VTableAddresses {
 public:
  explicit VTableAddresses(const Part& part);

  /// Its NameRef, or 0.
  uint64_t name_ref_at(uint64_t address) const;

 private:
  struct Entry {
    uint64_t address;
    uint64_t size;
    uint64_t name_ref;
  };
  std::vector<Entry> vtables_;
};

}  // namespace proflens::raw
