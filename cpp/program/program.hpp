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
  /// How much is loaded there, which a separate debug file tells without having the bytes.
  uint64_t loaded_size = 0;
  /// Its bytes begin with ELF's compression header.
  bool is_compressed = false;
};

/// One program or object, for one architecture. A universal file or an archive has several.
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
  /// It is in a thin archive, so `member` is the path of the file in which its ranges count.
  bool is_apart = false;
  /// As LLVM's tools spell it, or empty.
  std::string_view llvm_architecture;
};

/// Whether llvm-cov's `-arch` would choose the image by this name, such as x86_64, arm64 or i386.
bool is_architecture(const Image& image, std::string_view llvm_name);

/// Whether the start of a file is that of a format which `read_images` knows.
bool is_readable(Bytes start);

Result<std::vector<Image>> read_images(ByteSource& file);

/// What LLVM's instrumentation keeps in a section of this name, or nothing.
std::string_view purpose_of(std::string_view section_name);

inline constexpr std::string_view kCounters = "counters";
inline constexpr std::string_view kBitmaps = "MC/DC bitmaps";
inline constexpr std::string_view kCorrelationRecords = "function records, for correlation";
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

/// One for each section that has this purpose and any bytes: an object can have one for each
/// function. Names can be followed by zeros.
Result<std::vector<Content>> contents_of(const Image& image, ByteSource& file,
                                         std::string_view purpose);

}  // namespace proflens::program
