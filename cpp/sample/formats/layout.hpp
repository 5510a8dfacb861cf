// What the binary encodings of a sample profile consist of.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostics/place.hpp"
#include "input/format.hpp"
#include "sample/model/profile.hpp"

namespace proflens::sample {

/// The lowest byte of the magic number names the encoding.
inline constexpr uint64_t kMagic = 0x5350524f46343200;
inline constexpr uint64_t kCompactEncoding = 2;
inline constexpr uint64_t kExtBinaryEncoding = 4;
inline constexpr uint64_t kBinaryEncoding = 0xff;

inline constexpr uint32_t kVersion = 103;
/// LLVM 23 writes it on request, with the same content.
inline constexpr uint32_t kNewestVersion = 104;
/// The only version of GCC's format that LLVM reads. It is stored as the letters `*704`.
inline constexpr uint32_t kGccVersionOfLlvm = 407;

/// Numbered as in an extbinary file's table.
enum class Section : uint8_t {
  Header = 0,
  Summary = 1,
  Names = 2,
  Symbols = 3,
  Offsets = 4,
  Metadata = 5,
  Contexts = 6,
  Functions = 32,
};

/// In the upper half of a section's flags.
constexpr uint64_t own_flag(int bit) { return uint64_t{1} << (32 + bit); }

inline constexpr uint64_t kCompressedFlag = 1;
/// Of the sections that hold the functions without inlined callees.
inline constexpr uint64_t kFlatFlag = 2;

inline constexpr uint64_t kHashedFlag = own_flag(0);
inline constexpr uint64_t kFixedLengthFlag = own_flag(1);
inline constexpr uint64_t kUniqueSuffixFlag = own_flag(2);
inline constexpr uint64_t kOrderedFlag = own_flag(0);
inline constexpr uint64_t kChecksumsFlag = own_flag(0);
inline constexpr uint64_t kAttributesFlag = own_flag(1);

/// The flags of the summary section.
inline constexpr std::pair<Trait, uint64_t> kSummaryFlags[] = {{Partial, own_flag(0)},
                                                               {Contexts, own_flag(1)},
                                                               {FlowSensitive, own_flag(2)},
                                                               {PreInlined, own_flag(4)},
                                                               {VTables, own_flag(5)}};

constexpr uint64_t summary_flag(Trait trait) {
  return std::ranges::find(kSummaryFlags, trait, &std::pair<Trait, uint64_t>::first)->second;
}

struct SectionSpec {
  Section section;
  std::string_view id;
  std::string_view llvm_name;
  /// Beside the two that any section may have.
  uint64_t known_flags = 0;
};

inline constexpr SectionSpec kSections[] = {
    {Section::Header, "header", "InvalidSection"},
    {Section::Summary, "summary", "ProfileSummarySection", uint64_t{0b110111} << 32},
    {Section::Names, "names", "NameTableSection",
     kHashedFlag | kFixedLengthFlag | kUniqueSuffixFlag},
    {Section::Symbols, "symbols", "ProfileSymbolListSection"},
    {Section::Offsets, "offsets", "FuncOffsetTableSection", kOrderedFlag},
    {Section::Metadata, "metadata", "FunctionMetadata", kChecksumsFlag | kAttributesFlag},
    {Section::Contexts, "contexts", "CSNameTableSection"},
    {Section::Functions, "functions", "LBRProfileSection"},
};

/// Null for a type that is unknown.
constexpr const SectionSpec* find_section(uint64_t type) {
  for (const SectionSpec& spec : kSections) {
    if (type != 0 && std::to_underlying(spec.section) == type) return &spec;
  }
  return nullptr;
}

constexpr std::string_view name_of(Section section) {
  const SectionSpec* const spec = find_section(std::to_underlying(section));
  return (spec != nullptr ? *spec : kSections[0]).id;
}

/// The magic number, the version and the number of sections.
inline constexpr uint64_t kTableStart = 18;
inline constexpr uint64_t kTableEntryBytes = 32;

struct SectionEntry {
  uint64_t type = 0;
  uint64_t flags = 0;
  ByteRange range;

  bool is(Section section) const { return type == std::to_underlying(section); }
  bool has(uint64_t flag) const { return (flags & flag) != 0; }
};

/// How a file is laid out, as far as it could be read.
struct Layout {
  std::optional<Format> format;
  /// 0 for text, and if it is not known.
  uint32_t version = 0;
  /// An extbinary file's table. The other binary encodings get the same from their readers.
  std::vector<SectionEntry> sections;
  /// A name for each entry of the file's table of names.
  std::vector<NameId> names;

  /// Whether it is extbinary as LLVM 14 and later write it. Those have a section for contexts,
  /// unless the layout is split, and the metadata of inlined callees.
  bool is_modern() const;
  bool has_section(Section section, uint64_t flag = 0) const;
};

}  // namespace proflens::sample
