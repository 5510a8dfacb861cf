#include "coverage/mapping/decoder.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/limits.hpp"

namespace proflens::coverage {
namespace {

/// A region begins with its counter or, where that is zero, with one of these.
enum Head : uint8_t {
  ExpansionBit = 4,
  SkippedHead = 16,
  BranchHead = 32,
  DecisionHead = 40,
  ConditionHead = 48
};
constexpr uint32_t kGapBit = uint32_t{1} << 31;
constexpr size_t kLeastRegionBytes = 5;
constexpr std::string_view kCutOff = "a number in it is cut off or too large";

/// `line` is that of the region before.
OrFault<> read_range(Numbers& numbers, uint32_t& line, Region& region) {
  const uint64_t first_line = uint64_t{line} + numbers.next_32();
  const uint32_t column = numbers.next_32();
  const uint64_t last_line = first_line + numbers.next_32();
  uint32_t end_column = numbers.next_32();
  if (first_line == 0) return fault("a region starts on line 0");
  if (last_line > limits::kSourceLines) return fault("a region ends beyond the limit of lines");
  if ((end_column & kGapBit) != 0) {
    end_column &= ~kGapBit;
    if (region.kind == RegionKind::Code) region.kind = RegionKind::Gap;
  }
  const bool is_whole_lines = column == 0 && end_column == 0;
  line = static_cast<uint32_t>(first_line);
  region.start = {line, is_whole_lines ? 1 : column};
  region.end = {static_cast<uint32_t>(last_line), is_whole_lines ? UINT32_MAX : end_column};
  if (region.end < region.start) return fault("a region ends before it starts");
  return {};
}

}  // namespace

OrFault<Bytes> read_file_ids(Bytes mapping, std::span<const FileIndex> unit_files,
                             std::vector<FileIndex>& files) {
  Numbers numbers(mapping);
  files.resize(numbers.next_count());
  for (FileIndex& file : files) {
    const uint64_t number = numbers.next();
    if (number >= unit_files.size()) return fault("it names a file that its unit does not list");
    file = unit_files[static_cast<size_t>(number)];
  }
  if (numbers.is_broken()) return fault(kCutOff);
  return numbers.rest();
}

bool is_placeholder(uint64_t hash, Bytes mapping) {
  if (hash != 0) return false;
  Numbers numbers(mapping);
  if (numbers.next() != 1) return false;
  numbers.next();
  if (numbers.next() != 0) return false;
  for (size_t left = numbers.next_count(kLeastRegionBytes); left > 0; --left) {
    if (numbers.next() != 0) return false;
    for (size_t field = 1; field < kLeastRegionBytes; ++field) numbers.next();
  }
  return !numbers.is_broken();
}

uint64_t Decoder::count_of(Reference reference, const Region& where) {
  const int64_t value = expressions_.value_of(reference);
  if (value >= 0) return static_cast<uint64_t>(value);
  if (decoded_.negatives++ == 0) {
    decoded_.first_negative_file = where.file_id;
    decoded_.first_negative_line = where.start.line;
  }
  return 0;
}

OrFault<> Decoder::read_region(Numbers& numbers, FileId id, uint32_t& line, bool is_first) {
  Region region{.file_id = id};
  Reference count{numbers.next()};
  Reference count_if_false;
  ConditionLinks links;
  std::pair<uint32_t, uint32_t> index_and_conditions;
  if (const uint64_t head = count.bits; count.tag() == Reference::Zero && head != 0) {
    if ((head & ExpansionBit) != 0) {
      if (head >> 3 >= stretches_.size())
        return fault("it expands a file id that it does not have");
      region.kind = RegionKind::Expansion;
      region.expanded = head >> 3 & (kMostFileIds - 1);
    } else if (head == SkippedHead) {
      region.kind = RegionKind::Skipped;
    } else if (head == BranchHead || head == ConditionHead) {
      region.kind = head == BranchHead ? RegionKind::Branch : RegionKind::Condition;
      count = {numbers.next()};
      count_if_false = {numbers.next()};
      if (head == ConditionHead) {
        links.id = numbers.next_32();
        links.next[1] = numbers.next_32();
        links.next[0] = numbers.next_32();
      }
    } else if (head == DecisionHead) {
      region.kind = RegionKind::Decision;
      index_and_conditions = {numbers.next_32(), numbers.next_32()};
    } else {
      return fault("a region is of no known kind");
    }
  }
  if (auto range = read_range(numbers, line, region); !range) return range;
  region.count = count_of(count, region);
  if (is_first) stretches_[id].first_count = region.count;

  if (region.kind == RegionKind::Decision) {
    if (needs_decisions_)
      decisions_.add_decision(region, index_and_conditions.first, index_and_conditions.second);
  } else if (region.kind >= RegionKind::Branch) {
    branches_.push_back(
        {region.start,
         region.end,
         {region.count & INT64_MAX, count.tag() == Reference::Zero},
         {count_of(count_if_false, region) & INT64_MAX, count_if_false.tag() == Reference::Zero},
         id,
         region.kind});
    if (region.kind == RegionKind::Condition && needs_decisions_)
      decisions_.add_condition(branches_.back(), links);
  } else {
    if (region.kind == RegionKind::Expansion) {
      const auto index = static_cast<uint32_t>(regions_.size());
      if (std::exchange(stretches_[region.expanded].expansion, index) != kNoRegion)
        return fault("two expansions lead to one file id");
      if (is_first) stretches_[id].first_expansion = index;
    }
    regions_.push_back(region);
  }
  return {};
}

/// An expansion has the count with which its file id begins.
OrFault<> Decoder::count_expansions() {
  top_down_.clear();
  for (FileId id = 0; id < stretches_.size(); ++id) {
    if (stretches_[id].expansion == kNoRegion) top_down_.push_back(id);
  }
  for (size_t next = 0; next < top_down_.size() && top_down_.size() < stretches_.size(); ++next) {
    const FileId id = top_down_[next];
    for (const Region& region : std::span(regions_).subspan(stretches_[id].first_region)) {
      if (region.file_id != id) break;
      if (region.kind == RegionKind::Expansion) top_down_.push_back(region.expanded);
    }
  }
  if (top_down_.size() < stretches_.size()) return fault("an expansion leads to itself");
  for (auto id = top_down_.rbegin(); id != top_down_.rend(); ++id) {
    const auto [expansion, first_count, first_expansion, first_region] = stretches_[*id];
    if (expansion == kNoRegion) continue;
    regions_[expansion].count =
        first_expansion == kNoRegion ? first_count : regions_[first_expansion].count;
  }
  return {};
}

OrFault<Decoded> Decoder::decode(Bytes rest, size_t file_ids, const Counts& counts) {
  if (file_ids > kMostFileIds) return fault("it has more macro uses than the limit");
  Numbers numbers(rest);
  expressions_.read(numbers, counts.counters);
  decoded_ = {};
  regions_.clear();
  branches_.clear();
  decisions_.clear();
  stretches_.assign(file_ids, {});
  for (FileId id = 0; id < file_ids; ++id) {
    const size_t regions = numbers.next_count(kLeastRegionBytes);
    stretches_[id].first_region = static_cast<uint32_t>(regions_.size());
    uint32_t line = 0;
    for (size_t index = 0; index < regions; ++index) {
      const auto read = read_region(numbers, id, line, index == 0);
      if (numbers.is_broken()) return fault(kCutOff);
      if (!read) return fault(read.error());
    }
  }
  if (numbers.is_broken()) return fault(kCutOff);
  if (!expressions_.fault().empty()) return fault(expressions_.fault());
  if (regions_.empty()) return fault("it has no region");
  if (const auto counted = count_expansions(); !counted) return fault(counted.error());
  const auto is_in_body = [this](const Region& one) { return one.file_id == top_down_.front(); };
  if (std::ranges::none_of(regions_, is_in_body)) return fault("its body has no region");

  Function& function = decoded_.function;
  if (!decisions_.empty()) {
    auto decisions = decisions_.assemble(regions_, top_down_, counts.bitmap);
    if (!decisions) return fault(decisions.error());
    function.decisions = *std::move(decisions);
  }
  function.count = regions_.front().count;
  function.main_file_id = top_down_.front();
  function.regions = copy_into<Region>(*memory_, regions_);
  function.branches = copy_into<Branch>(*memory_, branches_);
  decoded_.lacks_counter = expressions_.lacks_counter();
  return std::move(decoded_);
}

}  // namespace proflens::coverage
