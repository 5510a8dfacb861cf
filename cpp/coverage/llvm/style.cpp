#include "coverage/llvm/style.hpp"

#include <algorithm>
#include <vector>

#include "base/demangle/demangle.hpp"
#include "base/escape.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens::coverage::llvm_cov {

void Style::write(std::string_view text, Sink& out, Colour colour) const {
  const bool is_coloured = has_colour && colour != Colour::None;
  if (is_coloured) out << "\x1b[0;" << static_cast<uint64_t>(colour) << "m";
  while (escapes && !text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of("\t\n"));
    out << escaped(piece) << text.substr(piece.size(), 1);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  out << text;
  if (is_coloured) out << "\x1b[0m";
}

std::string Style::name_of(const Function& function) const {
  if (!demangles) return std::string(function.name);
  const std::string_view symbol = split_file_prefix(function.name).symbol;
  return std::string(function.name.substr(0, function.name.size() - symbol.size())) +
         demangle_symbol(symbol);
}

void write_repeated(std::string_view text, size_t times, Sink& out) {
  for (size_t done = 0; done < times; ++done) out << text;
}

std::string short_count(uint64_t count) {
  std::string text = std::to_string(count);
  const size_t digits = text.size();
  if (digits <= 3) return text;
  text.resize(3);
  if (digits % 3 != 0) text.insert(digits % 3, ".");
  return text + std::string_view("kMGTPE")[(digits - 4) / 3];
}

std::string tidy_path(std::string_view path) {
  const bool is_absolute = path.starts_with('/');
  std::vector<std::string_view> parts;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    if (part.empty() || part == ".") continue;
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != ".." || !is_absolute) {
      parts.push_back(part);
    }
  }
  std::string tidy = is_absolute ? "/" : "";
  for (const std::string_view& part : parts) tidy.append(&part == parts.data() ? "" : "/") += part;
  std::ranges::replace(tidy, '\\', '/');
  return tidy;
}

}  // namespace proflens::coverage::llvm_cov
