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
  /// Where it is loaded.
  uint64_t address = 0;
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
  ByteOrder order = ByteOrder::Little;
  uint8_t pointer_size = 8;
  /// Its name in an archive. Empty for any other file.
  std::string member;
};

/// Whether the start of a file is that of a format which `read_images` knows.
bool is_readable(Bytes start);

Result<std::vector<Image>> read_images(ByteSource& file);

/// What LLVM's instrumentation keeps in a section of this name, or nothing.
std::string_view purpose_of(std::string_view section_name);

inline constexpr std::string_view kCounters = "counters";
inline constexpr std::string_view kNames = "function names";
inline constexpr std::string_view kCorrelationNames = "function names, for correlation";
inline constexpr std::string_view kCoverageMapping = "coverage mapping";
inline constexpr std::string_view kCoverageRegions = "coverage regions";

/// What the compiler put into a section, without any mark or padding of the linker's.
struct Content {
  Bytes bytes;
  /// Of the first of these bytes, in the file and in memory.
  uint64_t offset = 0;
  uint64_t address = 0;
};

/// One for each section with this purpose: an object can have one for each function.
Result<std::vector<Content>> contents_of(const Image& image, ByteSource& file,
                                         std::string_view purpose);

}  // namespace proflens::program
