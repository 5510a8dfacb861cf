#include "coverage/report/macro_uses.hpp"

namespace proflens::coverage::report {

uint64_t MacroUses::Hash::operator()(const Key& key) const {
  static_assert(std::has_unique_object_representations_v<Key>);
  return ankerl::unordered_dense::hash<std::string_view>()(
      {reinterpret_cast<const char*>(&key), sizeof key});
}

void MacroUses::start_function(FileIndex file, bool is_alone) {
  body_ = static_cast<uint32_t>(uses_.size());
  uses_.push_back({.file = file, .is_body = true});
  is_alone_ = is_alone;
}

std::span<const uint32_t> MacroUses::number(const Function& instantiation) {
  constexpr uint32_t kUnseen = UINT32_MAX;
  ++instantiation_;
  by_file_id_.assign(instantiation.files.size(), kUnseen);
  const auto descend = [&](FileId root, uint32_t use) {
    by_file_id_[root] = use;
    waiting_.assign(1, root);
    for (size_t next = 0; next < waiting_.size(); ++next) {
      for (const Region& region : instantiation.regions_in(waiting_[next])) {
        if (region.kind != RegionKind::Expansion || by_file_id_[region.expanded] != kUnseen)
          continue;
        by_file_id_[region.expanded] = use_in(by_file_id_[region.file_id], region.start, region.end,
                                              instantiation.files[region.expanded]);
        waiting_.push_back(region.expanded);
      }
    }
  };
  descend(instantiation.main_file_id, body_);
  // What no expansion leads to has no place in the body but its start.
  for (FileId id = 0; id < by_file_id_.size(); ++id) {
    if (by_file_id_[id] != kUnseen) continue;
    const Position start = instantiation.start();
    descend(id, use_in(body_, start, start, instantiation.files[id]));
  }
  return by_file_id_;
}

uint32_t MacroUses::use_in(uint32_t parent, Position start, Position end, FileIndex file) {
  const auto fresh = static_cast<uint32_t>(uses_.size());
  if (!is_alone_) {
    Known& first = known_.try_emplace({parent, start, file, 0}, Known{fresh}).first->second;
    if (std::exchange(first.instantiation, instantiation_) != instantiation_) first.seen = 0;
    const uint32_t ordinal = first.seen++;
    const uint32_t use =
        ordinal == 0
            ? first.use
            : known_.try_emplace({parent, start, file, ordinal}, Known{fresh}).first->second.use;
    if (use != fresh) return use;
  }
  const Use outer = uses_[parent];
  uses_.push_back({file, false, excludes(parent, start.line), excludes_branches(parent, start.line),
                   outer.is_body ? start : outer.start, outer.is_body ? end : outer.end});
  return fresh;
}

bool MacroUses::excludes(uint32_t use, uint32_t line) const {
  return uses_[use].is_excluded || contains(exclusions_[uses_[use].file].lines, line);
}

bool MacroUses::excludes_branches(uint32_t use, uint32_t line) const {
  return excludes(use, line) || uses_[use].has_branches_excluded ||
         contains(exclusions_[uses_[use].file].branches, line);
}

}  // namespace proflens::coverage::report
