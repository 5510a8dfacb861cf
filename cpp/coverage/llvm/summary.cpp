#include "coverage/llvm/summary.hpp"

#include <algorithm>
#include <tuple>

#include "coverage/llvm/expansions.hpp"
#include "coverage/sweep.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

constexpr Tally Summary::* kTallies[] = {&Summary::regions,        &Summary::functions,
                                         &Summary::instantiations, &Summary::lines,
                                         &Summary::branches,       &Summary::conditions};

void add_branches(std::span<const Branch> branches, Tally& tally) {
  for (const Branch& branch : branches) {
    tally.add(branch.if_true.count > 0, branch.if_true.is_folded ? 0 : 1);
    tally.add(branch.if_false.count > 0, branch.if_false.is_folded ? 0 : 1);
  }
}

/// Those of the body, and of all that it expands to.
Tally branches_of(const Function& function, size_t expansions) {
  Tally tally;
  // A tree with that many edges holds every file id.
  if (expansions + 1 == function.files.size()) {
    add_branches(function.branches, tally);
    return tally;
  }
  const auto add_in = [&](FileId id) { add_branches(function.branches_in(id), tally); };
  add_in(function.main_file_id);
  ExpansionWalk walk;
  for (const Region& use : expansions_in(function, function.main_file_id))
    walk.from(function, use, [&](const Region& inner) { add_in(inner.expanded); });
  return tally;
}

/// Counting lines is most of the work, and the instantiations of a template are often alike.
class LineCounter {
 public:
  Tally count(const Function& function) {
    const std::span<const Region> body = function.regions_in(function.main_file_id);
    Counted& last = function.count > 0 ? last_that_ran_ : last_other_;
    const auto is_alike = [](const Region& a, const Region& b) {
      return a.start == b.start && a.end == b.end && a.count == b.count && a.kind == b.kind;
    };
    if (!std::ranges::equal(body, last.body, is_alike)) last = {body, count_lines(body)};
    return last.lines;
  }

 private:
  struct Counted {
    std::span<const Region> body;
    Tally lines;
  };

  Tally count_lines(std::span<const Region> body) {
    Tally tally;
    sweep_.add(body);
    for_each_line_run(sweep_.run(), [&](const LineRun& run) {
      if (run.is_mapped) tally.add(run.count > 0, run.size());
    });
    return tally;
  }

  Sweep sweep_;
  Counted last_that_ran_;
  Counted last_other_;
};

Summary with_lines(const Function& function, Tally lines) {
  Summary summary;
  summary.functions.add(function.count > 0);
  summary.instantiations = summary.functions;
  size_t expansions = 0;
  for (const Region& region : function.regions) {
    summary.regions.add(region.count > 0, region.kind == RegionKind::Code ? 1 : 0);
    expansions += region.kind == RegionKind::Expansion ? 1 : 0;
  }
  summary.lines = lines;
  summary.branches = branches_of(function, expansions);
  for (const Decision& decision : function.decisions) {
    if (decision.file_id != function.main_file_id) continue;
    const Tally conditions = conditions_of(decision);
    summary.conditions.count += conditions.count;
    summary.conditions.covered += conditions.covered;
  }
  return summary;
}

/// Of a group, llvm-cov takes the greatest total and, separately, the greatest covered number.
void join_group(Summary& group, const Summary& member) {
  const Tally before = group.instantiations;
  for (const auto tally : kTallies) {
    (group.*tally).count = std::max((group.*tally).count, (member.*tally).count);
    (group.*tally).covered = std::max((group.*tally).covered, (member.*tally).covered);
  }
  group.instantiations = before;
  group.instantiations.add(member.instantiations.covered > 0);
}

}  // namespace

Summary& Summary::operator+=(const Summary& other) {
  for (const auto tally : kTallies) {
    (this->*tally).count += (other.*tally).count;
    (this->*tally).covered += (other.*tally).covered;
  }
  return *this;
}

Tally conditions_of(const Decision& decision) {
  Tally tally;
  for (const Condition& condition : decision.conditions) {
    if (!condition.is_folded) tally.add(condition.independence_pair.has_value());
  }
  return tally;
}

Summary summarise(const Function& function) {
  return with_lines(function, LineCounter().count(function));
}

Summary summarise(const Coverage& coverage, FileIndex file, const Choice& choice) {
  Summary summary;
  LineCounter lines;
  for_each_group(coverage, file, [&](std::span<const Instantiation> members) {
    Summary group;
    for (const Instantiation& member : members) {
      if (!choice || choice(*member.function))
        join_group(group, with_lines(*member.function, lines.count(*member.function)));
    }
    summary += group;
  });
  return summary;
}

void for_each_group(const Coverage& coverage, FileIndex file,
                    const std::function<void(std::span<const Instantiation>)>& visit) {
  std::vector<Instantiation> all;
  for (const uint32_t index : coverage.files[file].functions) {
    const Function& function = coverage.functions[index];
    if (function.main_file() == file) all.push_back({function.start(), &function});
  }
  std::ranges::sort(all, {}, [](const Instantiation& one) {
    return std::tuple(one.start.line, one.start.column, one.function);
  });
  for (auto first = all.begin(); first != all.end();) {
    const auto end = std::find_if(
        first, all.end(), [&](const Instantiation& other) { return other.start != first->start; });
    visit({first, end});
    first = end;
  }
}

std::vector<const Function*> functions_under(const Coverage& coverage, FileIndex file) {
  std::vector<const Function*> functions;
  for (const uint32_t index : coverage.files[file].functions) {
    const Function& function = coverage.functions[index];
    if (function.files.front() == file) functions.push_back(&function);
  }
  return functions;
}

}  // namespace proflens::coverage::llvm_cov
