#include "workspace/link/redaction.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "instr/doctor/reading.hpp"
#include "instr/formats/indexed/layout.hpp"
#include "instr/formats/raw/layout.hpp"
#include "instr/formats/signature.hpp"
#include "instr/model/flags.hpp"

namespace proflens::link {
namespace {

/// Above the files that people have, and far below addresses and eight bytes of text.
constexpr uint64_t kLargestSize = uint64_t{1} << 34;
/// A later release may define a flag or two. Text sets many.
constexpr size_t kMostUnknownFlags = 2;

/// The largest plausible value of each word after the version. Nothing for one that has no bound.
using Bounds = std::vector<std::optional<uint64_t>>;

Bounds raw_bounds(uint32_t version) {
  using namespace raw;
  constexpr uint64_t kLargestPadding = 1 << 16;
  Bounds bounds;
  for (size_t field = 0; layout_of(version) != nullptr && field < kFields.size(); ++field) {
    const std::string_view name = kFields[field].name;
    if (kFields[field].since > version) continue;
    if (name.ends_with("Delta")) {
      bounds.emplace_back();
    } else if (field == ValueKindLast) {
      bounds.emplace_back(layout_of(version)->most_value_kinds - 1);
    } else {
      bounds.emplace_back(name.starts_with("Padding") || field == BinaryIdsSize ? kLargestPadding
                                                                                : kLargestSize);
    }
  }
  return bounds;
}

Bounds indexed_bounds(uint32_t version) {
  using namespace indexed;
  Bounds bounds;
  for (size_t field = 0; version <= kNewestVersion && field < kFields.size(); ++field) {
    if (kFields[field].since > version) continue;
    bounds.push_back(field == Unused ? std::nullopt
                                     : std::optional(field == HashType ? 0 : kLargestSize));
  }
  return bounds;
}

bool is_withheld(const Fact& fact, uint64_t extent) {
  // The first are constants of ours, and a size is the host's.
  if (fact.name == "bound" || fact.name == "limit" || fact.name == "size") return false;
  if (const auto* number = std::get_if<uint64_t>(&fact.value))
    return *number > std::max<uint64_t>(extent, UINT16_MAX);
  if (fact.name == "bits")
    return std::get<std::vector<std::string>>(fact.value).size() > kMostUnknownFlags;
  return std::holds_alternative<Hex>(fact.value) || std::holds_alternative<Count>(fact.value) ||
         fact.name == "bitmap_offset" || fact.name == "gcov_version";
}

}  // namespace

SharedHeader redact_header(Bytes header) {
  const auto signature = signature_of(header);
  if (!signature) return {};
  const auto start = [&](size_t size) {
    return SharedHeader{std::string(as_text(header.first(size)))};
  };
  if (header.size() < kPreambleBytes) return start(8);
  const auto word = load<uint64_t>(&header[8], signature->order);
  const auto version = static_cast<uint32_t>(word);
  const auto unknown_flags =
      static_cast<size_t>(std::popcount(word & flags::kAll & ~flags::kKnown));
  if (version > kLargestSharedVersion || unknown_flags > kMostUnknownFlags) return start(8);

  const bool is_raw = signature->format == Format::Raw;
  SharedHeader shared = start(kPreambleBytes);
  for (const auto& bound : is_raw ? raw_bounds(version) : indexed_bounds(version)) {
    const size_t offset = shared.bytes.size();
    if (offset + 8 > header.size()) break;
    const uint64_t value = bound ? load<uint64_t>(&header[offset], signature->order) : 0;
    // After one such field, the others are plausible only by chance.
    if (value > bound.value_or(0)) return start(kPreambleBytes);
    shared.bytes += bound ? as_text(header.subspan(offset, 8)) : std::string(8, '\0');
    // An indexed header has offsets. A raw one has numbers of elements, so its sections tell.
    shared.declared_size = std::max(shared.declared_size, value);
  }
  if (const auto part = part_at(header, 0)) shared.declared_size = part->value_data_start;
  return shared;
}

void redact(Diagnostic& diagnostic, uint64_t extent) {
  std::erase_if(diagnostic.facts, [](const Fact& fact) { return fact.is_private; });
  for (Fact& fact : diagnostic.facts) {
    if (is_withheld(fact, extent)) fact.value = std::string("(withheld)");
  }
}

}  // namespace proflens::link
