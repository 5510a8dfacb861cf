#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "instr/doctor/capture.hpp"

namespace proflens {

using Words = std::span<const std::string_view>;

/// Parts a line at white space and at the punctuation of dumps and logs.
void split_words(std::string_view line, std::vector<std::string_view>& words);

/// The bytes of an even number of hexadecimal digits, with or without `0x`.
std::optional<std::string> from_hex(std::string_view word);

/// How the lines of a hex or base64 dump are laid out, as learnt from the one with the magic
/// number.
class RowLayout {
 public:
  /// Words of several bytes can be in the order of memory, or numbers of a little-endian machine.
  static std::optional<RowLayout> starting_at(Words line, bool words_are_numbers);

  /// Nothing if the line is not of this dump.
  std::optional<std::string> bytes_in(Words line) const;

  Capture::Encoding encoding() const { return encoding_; }
  size_t full_size() const { return full_size_; }
  /// The word before the data, which in a dump with addresses is the address.
  std::string_view address_in(Words line) const {
    return prefix_.empty() || line.size() < prefix_.size() ? "" : line[prefix_.size() - 1];
  }

 private:
  std::optional<std::string> decode(std::string_view word) const;

  Capture::Encoding encoding_ = Capture::Hex;
  /// The words before the data, without their digits.
  std::vector<std::string> prefix_;
  size_t word_size_ = 0;
  size_t full_size_ = 0;
  bool words_are_numbers_ = false;
  /// As xxd shows the bytes again, as characters.
  bool has_last_column_ = false;
};

}  // namespace proflens
