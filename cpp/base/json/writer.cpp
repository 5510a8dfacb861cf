#include "base/json/writer.hpp"

#include <nlohmann/json.hpp>

#include "base/diagnostics/wording.hpp"

namespace proflens::json {

void Writer::write_key(std::string_view name, bool& is_first) {
  if (!std::exchange(is_first, false)) out_ << ",";
  write_scalar(name);
  out_ << ":";
}

void Writer::write_scalar(std::nullptr_t) { out_ << "null"; }

void Writer::write_scalar(double value) { out_ << nlohmann::json(value).dump(); }

void Writer::write_scalar(std::string_view text) {
  const auto needs_no_escape = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, needs_no_escape)) {
    out_ << "\"" << text << "\"";
  } else {
    out_ << nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  }
}

void Writer::write_scalar(Count count) { write_big_number(std::to_string(count.value)); }

void Writer::write_scalar(Hex hash) { write_big_number(hex_word(hash.value)); }

void Writer::write_big_number(std::string_view digits) {
  const bool is_tagged = big_numbers_ == BigNumbers::Tagged;
  out_ << (is_tagged ? R"({"$bigint":")" : "\"") << digits << (is_tagged ? "\"}" : "\"");
}

}  // namespace proflens::json
