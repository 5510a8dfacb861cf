#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "heap/model/fields.hpp"
#include "heap/model/stacks.hpp"

namespace proflens::heap {

/// What one run measured of one call stack.
struct Allocation {
  StackId stack = kEmptyStack;
  /// One for each field of the profile's schema.
  std::vector<uint64_t> values;
  /// The accesses to each 8 bytes, if a raw file has them.
  std::vector<uint64_t> histogram;

  auto operator<=>(const Allocation&) const = default;
};

/// A call that lies on the way to an allocation.
struct CallSite {
  StackId stack = kEmptyStack;
  /// The hashes of the functions that it was seen to call.
  std::vector<uint64_t> callees;
};

/// What a compiler looks up for one function. An allocation stands in the record of each function
/// that its innermost call is inlined into.
struct Record {
  uint64_t function = 0;
  std::vector<Allocation> allocations;
  std::vector<CallSite> call_sites;
};

/// How often static data was read or written, which version 4 can add.
struct DataAccesses {
  struct Location {
    std::string file;
    uint32_t line = 0;

    auto operator<=>(const Location&) const = default;
  };
  struct Item {
    /// The name of a symbol, or the hash of a string literal.
    std::variant<std::string, uint64_t> id;
    uint64_t accesses = 0;
    std::vector<Location> locations;
  };

  std::vector<Item> sampled;
  std::vector<std::string> cold_symbols;
  std::vector<uint64_t> cold_literals;
};

/// A program or a library, as a raw file lists it.
struct Module {
  /// Empty before version 3.
  std::string build_id;
  /// Of its code, in the addresses of its frames.
  uint64_t start = 0;
  uint64_t end = 0;
};

struct Profile {
  bool is_raw = false;
  uint32_t version = 0;
  std::vector<Field> schema;
  Stacks stacks;
  /// A raw file has one for each run, with no function.
  std::vector<Record> records;
  std::optional<DataAccesses> data_accesses;
  std::vector<Module> modules;

  /// Nothing if the schema lacks the field.
  std::optional<uint64_t> value_of(const Allocation& allocation, Field field) const {
    const auto found = std::ranges::find(schema, field);
    if (found == schema.end()) return std::nullopt;
    return allocation.values[found - schema.begin()];
  }
  bool is_empty() const { return records.empty() && !data_accesses; }
};

}  // namespace proflens::heap
