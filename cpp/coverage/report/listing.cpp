#include "coverage/report/listing.hpp"

#include <algorithm>
#include <tuple>

#include "base/names/symbol_name.hpp"
#include "coverage/report/macro_uses.hpp"

namespace proflens::coverage::report {
namespace {

/// A region, branch or condition of one instantiation.
template <typename Item>
struct Occurrence {
  Position stands_at;
  uint32_t use;
  uint32_t instantiation;
  const Item* item;

  auto identity() const { return std::tie(stands_at, use, item->start, item->end); }
};

Figure figure_of(const ListedRegion& region) { return {1, region.count > 0 ? 1U : 0U}; }
Figure figure_of(const ListedBranch& branch) { return branch.figure(); }
Figure figure_of(const ListedCondition& condition) { return {1, condition.is_covered ? 1U : 0U}; }

/// Few names have a prefix, and looking for its separator is quicker than parsing.
std::string_view symbol_of(std::string_view name) {
  return name.contains(':') || name.contains(';') ? split_file_prefix(name).symbol : name;
}

std::vector<Span> missed_text_of(std::span<const Segment> segments) {
  std::vector<Span> missed;
  for (size_t index = 0; index + 1 < segments.size(); ++index) {
    const Segment& segment = segments[index];
    if (!segment.has_count || segment.is_gap || segment.count > 0) continue;
    if (missed.empty() || missed.back().end != segment.start) missed.push_back({segment.start});
    missed.back().end = segments[index + 1].start;
  }
  return missed;
}

class Lister {
 public:
  Lister(const Coverage& coverage, FileIndex file, std::span<const Exclusions> exclusions,
         Depth depth)
      : coverage_(coverage),
        file_(file),
        excluded_lines_(exclusions[file].lines),
        is_full_(depth == Depth::Full),
        uses_(exclusions) {}

  FileListing list() && {
    list_lines();
    list_functions();
    unite(regions_, listing_.regions, &Totals::regions);
    unite(branches_, listing_.branches, &Totals::branches);
    unite(conditions_, listing_.conditions, &Totals::conditions);
    return std::move(listing_);
  }

 private:
  using Start = std::pair<Position, uint32_t>;

  void list_lines() {
    const std::vector<Segment> segments = segments_of(coverage_, file_);
    listing_.lines = line_counts_of(segments);
    if (!excluded_lines_.empty()) {
      const LineCounts excluded = within(listing_.lines, excluded_lines_);
      listing_.excluded.lines = report::figure_of(excluded);
      for (const CountedLines& run : excluded) append(listing_.excluded_lines, run.range);
      listing_.lines = within(listing_.lines, complement_of(excluded_lines_));
    }
    listing_.totals.lines = report::figure_of(listing_.lines);
    if (is_full_) listing_.missed_text = missed_text_of(segments);
  }

  void list_functions() {
    std::vector<Start> starts;
    for (const uint32_t index : coverage_.files[file_].functions) {
      const Function& function = coverage_.functions[index];
      if (function.main_file() == file_) starts.emplace_back(function.start(), index);
    }
    std::ranges::sort(starts);
    for (auto first = starts.begin(); first != starts.end();) {
      const auto last = std::find_if(first, starts.end(),
                                     [&](const Start& next) { return next.first != first->first; });
      list_function({first, last});
      first = last;
    }
  }

  void list_function(std::span<const Start> instantiations) {
    const Position start = instantiations.front().first;
    ListedFunction listed{{start, start}};
    uses_.start_function(file_, instantiations.size() == 1);
    for (const Start& instantiation : instantiations) {
      const Function& function = coverage_.functions[instantiation.second];
      const std::string_view symbol = symbol_of(function.name);
      if (listed.instantiations++ == 0 || symbol < listed.name) listed.name = symbol;
      add(listed.count, function.count);
      for (const Region& region : function.regions_in(function.main_file_id)) {
        if (region.kind != RegionKind::Skipped)
          listed.span.end = std::max(listed.span.end, region.end);
      }
      if (is_full_ || !function.branches.empty()) gather(function, instantiation.second);
    }
    const bool is_excluded = contains(excluded_lines_, start.line);
    (is_excluded ? listing_.excluded : listing_.totals).functions.add(listed.count > 0);
    if (!is_excluded) listing_.functions.push_back(listed);
  }

  void gather(const Function& function, uint32_t instantiation) {
    const std::span<const uint32_t> use_of = uses_.number(function);
    const auto note = [&](auto& occurrences, const auto& item) {
      const uint32_t use = use_of[item.file_id];
      occurrences.push_back(
          {uses_[use].is_body ? item.start : uses_[use].start, use, instantiation, &item});
    };
    for (const Branch& branch : function.branches) note(branches_, branch);
    if (!is_full_) return;
    for (const Region& region : function.regions) {
      if (region.kind == RegionKind::Code) note(regions_, region);
    }
    for (const Decision& decision : function.decisions) {
      for (const Condition& condition : decision.conditions) note(conditions_, condition);
    }
  }

  /// One instantiation can have several items in one place, as the arguments of a macro do. The
  /// first of them is then one with the first of each other instantiation, and so on.
  template <typename Item, typename Listed>
  void unite(std::vector<Occurrence<Item>>& occurrences, std::vector<Listed>& list,
             Figure Totals::* metric) {
    if (!std::ranges::is_sorted(occurrences, {}, &Occurrence<Item>::identity))
      std::ranges::stable_sort(occurrences, {}, &Occurrence<Item>::identity);
    std::vector<std::optional<Listed>> alike;
    for (auto next = occurrences.begin(); next != occurrences.end(); alike.clear()) {
      const Occurrence<Item> first = *next;
      uint32_t instantiation = first.instantiation;
      for (size_t ordinal = 0; next != occurrences.end() && next->identity() == first.identity();
           ++next, ++ordinal) {
        if (std::exchange(instantiation, next->instantiation) != next->instantiation) ordinal = 0;
        if (ordinal == alike.size()) alike.emplace_back();
        add(alike[ordinal], *next->item);
      }
      const auto [start, end] = Span{first.item->start, first.item->end};
      const bool is_excluded = metric == &Totals::regions
                                   ? uses_.excludes(first.use, start.line)
                                   : uses_.excludes_branches(first.use, start.line);
      const Use& use = uses_[first.use];
      for (std::optional<Listed>& listed : alike) {
        if (!listed) continue;
        listed->place =
            use.is_body ? Place{start, end} : Place{use.start, use.end, use.file, start};
        (is_excluded ? listing_.excluded : listing_.totals).*metric += figure_of(*listed);
        if (!is_excluded) list.push_back(*listed);
      }
    }
  }

  void add(uint64_t& sum, uint64_t count) const {
    sum = std::min<uint64_t>(sum + count, coverage_.is_single_byte ? 1 : INT64_MAX);
  }

  void add(Side& sum, Side side) const {
    if (side.is_folded) return;
    sum.is_folded = false;
    uint64_t count = sum.count;
    add(count, side.count);
    sum.count = count & INT64_MAX;
  }

  void add(std::optional<ListedRegion>& sum, const Region& region) const {
    if (!sum) sum = ListedRegion{};
    add(sum->count, region.count);
  }

  void add(std::optional<ListedBranch>& sum, const Branch& branch) const {
    if (branch.if_true.is_folded && branch.if_false.is_folded) return;
    if (!sum) sum = ListedBranch{{}, {.is_folded = true}, {.is_folded = true}};
    add(sum->if_true, branch.if_true);
    add(sum->if_false, branch.if_false);
  }

  static void add(std::optional<ListedCondition>& sum, const Condition& condition) {
    if (condition.is_folded) return;
    sum = ListedCondition{{}, (sum && sum->is_covered) || condition.independence_pair.has_value()};
  }

  const Coverage& coverage_;
  FileIndex file_;
  const LineSet& excluded_lines_;
  bool is_full_;
  MacroUses uses_;
  std::vector<Occurrence<Region>> regions_;
  std::vector<Occurrence<Branch>> branches_;
  std::vector<Occurrence<Condition>> conditions_;
  FileListing listing_;
};

}  // namespace

Figure ListedBranch::figure() const {
  Figure sides;
  for (const Side side : {if_true, if_false}) {
    if (!side.is_folded) sides.add(side.count > 0);
  }
  return sides;
}

FileListing list_file(const Coverage& coverage, FileIndex file,
                      std::span<const Exclusions> exclusions, Depth depth) {
  return Lister(coverage, file, exclusions, depth).list();
}

}  // namespace proflens::coverage::report
