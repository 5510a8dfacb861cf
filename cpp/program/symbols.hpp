#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "program/program.hpp"

namespace proflens::program {

struct Symbol {
  /// It lasts as long as the file.
  std::string_view name;
  uint64_t address = 0;
  uint64_t size = 0;
};

/// The functions that an ELF image defines: all of them or, if it is stripped, those that it
/// exports. None for another format.
Result<std::vector<Symbol>> function_symbols(const Image& image, ByteSource& file);

}  // namespace proflens::program
