#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "coverage/report/listing.hpp"

namespace proflens::coverage::report {

/// A larger file is not taken for a source.
inline constexpr uint64_t kMostSourceBytes = uint64_t{256} << 20;

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// The lines of a text without their ends, as the compiler of a file with this path counts them. A
/// byte order mark is left out.
std::vector<std::string_view> source_lines(std::string_view text, std::string_view path = "");

/// How many columns of the first line come before its text.
uint32_t lead_columns(std::string_view text, std::string_view path);

/// The code in a span, on one line and cut to a length that suits a label.
std::string quote_of(std::span<const std::string_view> lines, Position start, Position end);

/// Why these cannot be the lines that the file had when it was compiled, if the mapping shows it.
std::optional<Diagnostic> misfit_of(std::span<const std::string_view> lines,
                                    const Coverage& coverage, FileIndex file);
/// The same from the listing alone, which is all that a stored report has.
std::optional<Diagnostic> misfit_of(std::span<const std::string_view> lines,
                                    const FileListing& listing);

constexpr bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

}  // namespace proflens::coverage::report
