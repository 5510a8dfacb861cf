#include "input/byte_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/diagnostics/diagnostic.hpp"

namespace proflens {
namespace {

void decode_lines(FieldList& fields, Bytes file, ByteRange region) {
  const std::string_view text = as_text(slice(file, {0, region.end()}));
  const auto from = static_cast<size_t>(std::max(fields.window().offset, region.offset));
  size_t start =
      std::max(static_cast<size_t>(region.offset), from == 0 ? 0 : text.rfind('\n', from - 1) + 1);
  auto number = static_cast<uint64_t>(std::ranges::count(text.substr(0, start), '\n'));
  while (start < std::min<uint64_t>(text.size(), fields.window().end())) {
    const size_t end = std::min(text.find('\n', start), text.size() - 1) + 1;
    const std::string_view line = text.substr(start, end - start);
    fields.add({start, line.size()}, fmt::format("line {}", ++number),
               excerpt(line.substr(0, line.find_last_not_of("\r\n") + 1)));
    start = end;
  }
}

}  // namespace

void FieldList::begin(std::string owner, std::string_view function) {
  owner_ = std::move(owner);
  function_ = excerpt(function);
}

void FieldList::add(ByteRange range, std::string name, std::string value) {
  if (wants(range))
    fields_.push_back({range, function_, owner_, std::move(name), std::move(value)});
}

void FieldList::add_number(ByteRange range, std::string name, ByteOrder order, Style style) {
  if (!wants(range)) return;
  const Bytes bytes = slice(file_, range);
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    value = value << 8 | bytes[order == ByteOrder::Big ? i : bytes.size() - 1 - i];
  }
  const uint64_t unused_bits = 64 - 8 * range.length;
  add(range, std::move(name),
      style == Style::Hex ? fmt::format("{:#x}", value)
      : style == Style::Signed
          ? std::to_string(static_cast<int64_t>(value << unused_bits) >> unused_bits)
          : std::to_string(value));
}

void FieldList::for_each_element(ByteRange array, uint64_t stride,
                                 const std::function<void(uint64_t, ByteRange)>& visit) const {
  const uint64_t end = std::min(array.end(), window_.end());
  for (uint64_t index = (std::max(window_.offset, array.offset) - array.offset) / stride;
       array.offset + index * stride < end; ++index) {
    visit(index, {array.offset + index * stride, stride});
  }
}

std::vector<DecodedField> FieldList::take() {
  std::ranges::stable_sort(fields_, {},
                           [](const DecodedField& field) { return field.range.offset; });
  return std::move(fields_);
}

void ByteMap::add_text(ByteRange range) {
  add("text", range, 0,
      [file = file_, range](FieldList& fields) { decode_lines(fields, file, range); });
}

void ByteMap::finish(uint64_t least_size) {
  add("", {std::max<uint64_t>(end_, file_.size()), 0});
  if (least_size > end_ && !regions_.empty()) regions_.back().missing += least_size - end_;
}

void ByteMap::add(std::string_view id, ByteRange declared, uint64_t profile,
                  std::function<void(FieldList&)> decode) {
  const auto append = [&](std::string_view kind, ByteRange range,
                          std::function<void(FieldList&)> decoder) {
    const ByteRange present = clipped(range, file_.size());
    regions_.push_back({kind, present, range.length - present.length, profile, std::move(decoder)});
    end_ = range.end();
  };
  if (declared.offset > end_) {
    const ByteRange gap{end_, declared.offset - end_};
    append(is_all_zeros(slice(file_, clipped(gap, file_.size()))) ? "padding" : "unknown", gap, {});
  }
  // A damaged header can make sections overlap: the earlier keeps the bytes.
  if (declared.end() > end_) append(id, {end_, declared.end() - end_}, std::move(decode));
}

std::vector<DecodedField> ByteMap::fields_in(ByteRange window) const {
  FieldList fields(file_, window);
  for (const Region& region : regions_) {
    if (!region.decode || !region.range.overlaps(fields.window())) continue;
    fields.begin("");
    region.decode(fields);
  }
  return fields.take();
}

}  // namespace proflens
