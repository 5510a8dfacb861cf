#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json/declaration.hpp"
#include "base/releases.hpp"

namespace proflens::sample {

enum class Encoding { Text, Binary, ExtBinary };

inline constexpr std::string_view kEncodingIds[] = {"text", "binary", "extbinary"};
constexpr json::Ids json_ids(Encoding) { return {"SampleEncoding", kEncodingIds}; }

enum class Nesting { AsItIs, Flat, Nested };

/// What is left open follows the inputs.
struct MergeOptions {
  std::optional<Encoding> encoding;
  std::optional<bool> use_md5;
  std::optional<bool> compress;
  /// The release that will read the output.
  const Release* consumer = nullptr;
  /// To set, whether or not an input has them.
  uint32_t traits = 0;
  /// How many bits of a flow-sensitive discriminator count.
  int discriminator_bits = 32;
  Nesting nesting = Nesting::AsItIs;
  /// More of the program's symbols.
  std::vector<std::string> symbols;
  bool drop_symbols = false;
  /// POSIX extended regular expressions that have been checked, or empty.
  std::string function;
  std::string no_function;

  // Those that the page and the API take as they are.
  JSON_INLINE_FIELDS(encoding, use_md5, compress)
};

}  // namespace proflens::sample
