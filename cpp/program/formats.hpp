#pragma once

#include "program/extent.hpp"
#include "program/program.hpp"

namespace proflens::program {

Result<Image> read_elf(Extent file);
Result<Image> read_mach_o(Extent file);
Result<std::vector<Extent>> universal_slices(Extent file);
Result<Image> read_pe(Extent file);
Result<Image> read_coff(Extent file);
Result<Image> read_big_coff(Extent file);
Result<Image> read_wasm(Extent file);

struct Member {
  std::string name;
  /// Nothing in a thin archive, where the name is the path of a file.
  std::optional<Extent> content;
};

/// Without the archive's own tables.
Result<std::vector<Member>> archive_members(Extent file, bool is_thin);

struct Architecture {
  uint32_t number;
  std::string_view name;
  std::string_view llvm_name;
};

inline void set_architecture(Image& image, std::span<const Architecture> known, uint32_t number) {
  const auto found = std::ranges::find(known, number, &Architecture::number);
  if (found == known.end()) return;
  image.architecture = found->name;
  image.llvm_architecture = found->llvm_name;
}

}  // namespace proflens::program
