#pragma once

#include <span>
#include <vector>

#include "program/program.hpp"

// DWARF 2 to 5, as far as entries and their attributes.
namespace proflens::program::dwarf {

/// The host's zstd. It fills `plain` exactly, or fails. A host may have none.
using Unzstd = bool (*)(Bytes packed, std::span<uint8_t> plain);

/// Those that are needed to read entries, inflated. They last as long as this and the file do.
struct Sections {
  ByteOrder order = ByteOrder::Little;
  /// A file of split DWARF can have several.
  std::vector<Bytes> info;
  Bytes abbreviations;
  Bytes strings;
  Bytes line_strings;
  Bytes string_offsets;
  Bytes addresses;
  std::vector<Buffer> inflated;
};

/// `suffix` is ".dwo" for the sections of split DWARF.
Result<Sections> read_sections(const Image& image, ByteSource& file, Unzstd unzstd,
                               std::string_view suffix = "");

}  // namespace proflens::program::dwarf
