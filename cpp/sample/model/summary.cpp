#include "sample/model/summary.hpp"

#include <algorithm>
#include <map>

namespace proflens::sample {
namespace {

void count_function(std::span<const Entry> entries, Summary& summary, CountTally& tally) {
  ++summary.functions;
  for (size_t index = 0; index < entries.size(); ++index) {
    const Entry& entry = entries[index];
    if (entry.kind == EntryKind::Head) {
      summary.largest_head = std::max(summary.largest_head, entry.value);
    } else if (entry.kind == EntryKind::Line) {
      ++summary.lines;
      summary.total += entry.value;
      summary.largest_line = std::max(summary.largest_line, entry.value);
      tally.add(entry.value);
    } else if (entry.kind == EntryKind::Attributes && entry.depth > 1 &&
               (entry.value & kCopiedIntoBase) != 0) {
      while (index + 1 < entries.size() && entries[index + 1].depth >= entry.depth) ++index;
    }
  }
}

}  // namespace

Summary summarize(const Profile& profile) {
  Summary summary;
  CountTally tally;
  std::map<NameId, Entries> folded;
  for (const Function& function : profile.functions) {
    if (profile.has(Contexts)) {
      Entries& all = folded[function.name()];
      all.insert(all.end(), function.entries.begin(), function.entries.end());
    } else {
      count_function(function.entries, summary, tally);
    }
  }
  for (auto& [name, entries] : folded) {
    Losses ignored;
    normalize(entries, profile.names, ignored);
    count_function(entries, summary, tally);
  }
  summary.cutoffs = tally.cutoffs(summary.total, kDefaultCutoffs);
  return summary;
}

}  // namespace proflens::sample
