#include "base/bytes/base64.hpp"

#include <cstdint>

namespace proflens {
namespace {

/// Passes bits from units of one width to units of another.
class Regrouper {
 public:
  Regrouper(int from, int to) : from_(from), to_(to) {}

  void push(size_t unit) {
    bits_ = bits_ << from_ | static_cast<uint32_t>(unit);
    for (held_ += from_; held_ >= to_;) {
      held_ -= to_;
      units += static_cast<char>(bits_ >> held_ & ((1U << to_) - 1));
    }
  }

  std::string units;

 private:
  int from_;
  int to_;
  int held_ = 0;
  uint32_t bits_ = 0;
};

}  // namespace

std::string to_base64(std::string_view bytes, std::string_view digits) {
  Regrouper text(8, 6);
  for (const char byte : bytes) text.push(static_cast<uint8_t>(byte));
  text.push(0);
  text.units.resize((4 * bytes.size() + 2) / 3);
  for (char& digit : text.units) digit = digits[digit];
  return text.units;
}

std::string from_base64(std::string_view text, std::string_view digits) {
  Regrouper bytes(6, 8);
  for (const char digit : text) bytes.push(digits.find(digit));
  return bytes.units;
}

}  // namespace proflens
