#include "input/byte_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens {
namespace {

constexpr uint64_t kRow = 16;

std::string owner_label(const DecodedField& field) {
  return field.function.empty() ? field.owner : field.owner + ", " + function_label(field.function);
}

std::string field_line(const DecodedField& field) {
  constexpr size_t kLongest = 100;
  const auto cut = [](const std::string& text) {
    return escaped(text.size() > kLongest ? text.substr(0, kLongest) + "..." : text);
  };
  const std::string owner = owner_label(field);
  return field.name + " = " + cut(field.value) + (owner.empty() ? "" : " (" + cut(owner) + ")");
}

/// The place after the last byte is marked too, for a file that ends too soon.
void add_rows(Bytes file, ByteRange marked, std::vector<std::string>& lines) {
  constexpr uint64_t kMostRows = 2;
  const uint64_t first = std::min(marked.offset, uint64_t{file.size()} - 1) / kRow * kRow;
  const uint64_t end = std::min(first + kMostRows * kRow, std::max(marked.end(), first + 1));
  for (uint64_t row = first; row < end; row += kRow) {
    const Bytes bytes = slice(file, clipped({row, kRow}, file.size()));
    const std::string offset = fmt::format("{:8}", row);
    std::string marks;
    for (uint64_t at = row; at < row + bytes.size(); ++at)
      marks += marked.overlaps({at, 1}) ? " ^^" : "   ";
    if (marked.length == 0 && marked.offset == row + bytes.size()) marks += " ^ end of the file";
    marks.erase(marks.find_last_not_of(' ') + 1);
    lines.push_back(offset + " | " + to_hex(bytes, " "));
    if (!marks.empty()) lines.push_back(std::string(offset.size(), ' ') + " |" + marks);
  }
}

}  // namespace

json::ByteMap regions_json(const ByteMap& map) {
  json::ByteMap json{map.file().size()};
  for (const Region& region : map.regions()) {
    json.regions.push_back({std::string(region.id), region.profile, region.range.offset,
                            region.range.length, region.missing});
  }
  return json;
}

json::ByteWindow window_json(const ByteMap& map, ByteRange window) {
  window = clipped(window, map.file().size());
  json::ByteWindow json{window.offset, to_hex(slice(map.file(), window))};
  for (const DecodedField& field : map.fields_in(window)) {
    json.fields.push_back(
        {field.range.offset, field.range.length, owner_label(field), field.name, field.value});
  }
  return json;
}

std::vector<std::string> bytes_excerpt(const ByteMap& map, const Diagnostic& diagnostic) {
  const Bytes file = map.file();
  if (!diagnostic.range || file.empty() || diagnostic.range->offset > file.size()) return {};
  const ByteRange range = clipped(*diagnostic.range, file.size());
  const uint64_t first_byte = std::min(range.offset, uint64_t{file.size()} - 1);
  const std::vector<DecodedField> fields = map.fields_in({first_byte, 1});
  if (diagnostic.line) {
    if (fields.empty() || range.length == 0) return {};
    return {fmt::format("{:8} | {}", *diagnostic.line,
                        escaped(as_text(slice(file, range)).substr(0, 100)))};
  }
  std::vector<std::string> lines;
  add_rows(file, range, lines);
  if (!fields.empty()) {
    lines.push_back(fmt::format("{:8} = {}{}", "", range.length == 0 ? "after " : "",
                                field_line(fields.front())));
  }
  return lines;
}

}  // namespace proflens
