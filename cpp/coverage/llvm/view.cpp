#include "coverage/llvm/view.hpp"

#include "coverage/llvm/expansions.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

void add_expansions(const SourceListing& listing, const Function& function, FileId id, View& view) {
  if (!listing.options.expansions) return;
  for (const Region& use : expansions_in(function, id)) {
    if (listing.sources[function.files[use.expanded]] && !function.regions_in(use.expanded).empty())
      view.expansions.add(use.start, {&function, use.expanded});
  }
}

void add_instantiations(const SourceListing& listing, FileIndex file, View& view) {
  for_each_group(listing.coverage, file, [&](std::span<const Instantiation> group) {
    if (group.size() < 2) return;
    for (const auto& [start, function] : group) {
      uint32_t last_line = 0;
      for (const Region& region : function->regions_in(function->regions.front().file_id))
        last_line = std::max(last_line, region.end.line);
      view.instantiations.add({last_line, 0}, function);
    }
  });
}

void finish(View& view) {
  view.runs = lines_of(view.segments);
  view.expansions.sort();
  view.instantiations.sort();
  view.branches.sort();
  view.decisions.sort();
}

}  // namespace

View View::of_file(const SourceListing& listing, FileIndex file) {
  const Coverage& coverage = listing.coverage;
  View view{.source = &*listing.sources[file],
            .segments = segments_of(coverage, file, ByteCounts::Summed)};
  for (const uint32_t index : coverage.files[file].functions) {
    const Function& function = coverage.functions[index];
    if (function.main_file() == file)
      add_expansions(listing, function, function.main_file_id, view);
    for (const Branch& branch : function.branches) {
      if (listing.options.branches != BranchView::None && function.files[branch.file_id] == file)
        view.branches.add_to_box(branch.start.line, &branch);
    }
    for (const Decision& decision : function.decisions) {
      if (listing.options.decisions && function.files[decision.file_id] == file)
        view.decisions.add_to_box(decision.end.line, &decision);
    }
  }
  if (listing.options.instantiations) add_instantiations(listing, file, view);
  finish(view);
  return view;
}

View View::of_part(const SourceListing& listing, const Function& function, FileId id,
                   size_t depth) {
  View view{.source = &*listing.sources[function.files[id]],
            .segments = segments_of(function, id),
            .depth = depth};
  add_expansions(listing, function, id, view);
  if (listing.options.branches != BranchView::None) {
    for (const Branch& branch : function.branches_in(id))
      view.branches.add_to_box(branch.start.line, &branch);
  }
  // A macro's decisions are shown only where it is defined.
  if (listing.options.decisions && id == function.main_file_id) {
    for (const Decision& decision : function.decisions) {
      if (decision.file_id == id) view.decisions.add_to_box(decision.end.line, &decision);
    }
  }
  finish(view);
  view.line = view.runs.empty() ? 0 : std::max(view.runs.front().first, 1U) - 1;
  view.last_line = view.runs.empty() ? 0 : view.runs.back().last;
  return view;
}

bool View::advance() {
  if (line >= last_line || line >= source->size()) return false;
  ++line;
  while (run < runs.size() && runs[run].last < line) ++run;
  return true;
}

const LineRun& View::counts() const {
  static constexpr LineRun kNoCode;
  return run < runs.size() && runs[run].first <= line ? runs[run] : kNoCode;
}

}  // namespace proflens::coverage::llvm_cov
