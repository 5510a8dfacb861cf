#pragma once

#include <charconv>
#include <concepts>
#include <cstring>

#include "base/bytes/sink.hpp"

namespace proflens::coverage::llvm_cov {
namespace row {

inline constexpr size_t kMostDigits = 20;

template <size_t Size>
char* append(char* at, const char (&literal)[Size]) {
  std::memcpy(at, literal, Size - 1);
  return at + Size - 1;
}

template <std::unsigned_integral Number>
char* append(char* at, Number number) {
  if (number >= 10) return std::to_chars(at, at + kMostDigits, number).ptr;
  *at = static_cast<char>('0' + number);
  return at + 1;
}

inline char* append(char* at, bool truth) {
  return truth ? append(at, "true") : append(at, "false");
}

}  // namespace row

/// Writes literals, numbers and truths. Their greatest size is known, so one check does for all.
template <typename... Parts>
void write_row(Sink& out, const Parts&... parts) {
  char text[((sizeof(Parts) + row::kMostDigits) + ...)];
  char* end = text;
  ((end = row::append(end, parts)), ...);
  out << std::string_view(text, end);
}

}  // namespace proflens::coverage::llvm_cov
