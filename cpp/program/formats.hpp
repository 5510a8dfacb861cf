#pragma once

#include "program/extent.hpp"
#include "program/program.hpp"

namespace proflens::program {

Result<Image> read_elf(Extent file);
Result<Image> read_mach_o(Extent file);
Result<std::vector<Extent>> universal_slices(Extent file);
Result<Image> read_pe(Extent file);
Result<Image> read_coff(Extent file);
Result<Image> read_wasm(Extent file);

struct Architecture {
  uint32_t number;
  std::string_view name;
};

inline std::string_view architecture_in(std::span<const Architecture> known, uint32_t number) {
  const auto found = std::ranges::find(known, number, &Architecture::number);
  return found == known.end() ? "" : found->name;
}

}  // namespace proflens::program
