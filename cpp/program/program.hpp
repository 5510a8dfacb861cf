#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/byte_source.hpp"

// Compiled code, as far as its section table and its build id.
namespace proflens::program {

struct Section {
  std::string name;
  /// Of its bytes in the file. It has none if the loader fills it with zeros.
  ByteRange range;
};

/// The code for one architecture. Only a universal Mach-O file has several.
struct Image {
  std::string_view format;
  /// Empty if it is not a common one.
  std::string_view architecture;
  /// A program or a shared library, and not an object file.
  bool is_linked = true;
  /// Whether it has counters, and so writes a profile when it runs.
  bool is_instrumented = false;
  /// What its runs record as their binary id. Empty if it was linked without one.
  std::string build_id;
  std::vector<Section> sections;
};

/// Whether the start of a file is that of a format which `read_images` knows.
bool is_readable(Bytes start);

Result<std::vector<Image>> read_images(ByteSource& file);

/// What LLVM's instrumentation keeps in a section of this name, or nothing.
std::string_view purpose_of(std::string_view section_name);

inline constexpr std::string_view kCounters = "counters";
inline constexpr std::string_view kCoverageMapping = "coverage mapping";

}  // namespace proflens::program
