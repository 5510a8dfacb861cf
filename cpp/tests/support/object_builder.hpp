#pragma once

#include <string>
#include <vector>

#include "base/bytes/bytes.hpp"

// The least of each object format that has sections and a build id.
namespace proflens::testing {

struct ObjectFile {
  struct Section {
    std::string name;
    std::string content;
  };

  std::vector<Section> sections;
  /// Of 16 bytes, or empty.
  std::string build_id;
  bool is_linked = true;
};

std::string elf(ObjectFile object, bool is_wide = true, ByteOrder order = ByteOrder::Little);
std::string mach_o(const ObjectFile& object);
std::string universal(const std::vector<std::string>& slices);
std::string portable_executable(ObjectFile object);
std::string wasm_module(ObjectFile object);

}  // namespace proflens::testing
