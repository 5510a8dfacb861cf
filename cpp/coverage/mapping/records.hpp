#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics/result.hpp"
#include "program/program.hpp"

// The sections of a program, as far as which functions they describe.
namespace proflens::coverage {

inline constexpr uint32_t kNewestMappingVersion = 7;

/// What a translation unit's functions share.
struct Unit {
  uint32_t version = 0;
  /// As stored, and their MD5 prefix.
  Bytes file_names;
  uint64_t key = 0;
  uint64_t offset = 0;
};

inline constexpr uint32_t kNoUnit = UINT32_MAX;

struct Record {
  uint64_t name_ref = 0;
  uint64_t hash = 0;
  Bytes mapping;
  /// Of the mapping, in the file.
  uint64_t offset = 0;
  /// An index into Records::units, or kNoUnit if the program lacks it.
  uint32_t unit = kNoUnit;
};

/// It refers to the bytes that were read from the program.
struct Records {
  std::vector<Unit> units;
  std::vector<Record> records;
  /// In version 1, whose section of names can only be cut up by its records.
  std::vector<std::string_view> plain_names;
};

bool has_mapping(const program::Image& image);

Result<Records> read_records(const program::Image& image, ByteSource& file);

}  // namespace proflens::coverage
