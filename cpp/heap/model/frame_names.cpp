#include "heap/model/frame_names.hpp"

#include <algorithm>

#include "base/names/symbol_name.hpp"

namespace proflens::heap {

FrameNames::FrameNames(const Profile& profile) : profile_(profile) {
  for (const Frame& frame : profile.stacks.frames())
    ids_.push_back(profile.is_raw ? kNoName : names_.intern("", frame.id));
  missing_ = profile.is_raw ? ids_.size() : names_.size();
}

void FrameNames::offer(std::string_view name) {
  // A profile puts a file before a local name, and a compiler a suffix after a copy of a function.
  name = split_file_prefix(name).symbol;
  name = name.substr(0, std::min(name.find(".llvm."), name.find(".part.")));
  const NameId id = profile_.is_raw || name.empty() ? kNoName : names_.find(name_ref_of(name));
  if (id == kNoName || !names_.text(id).empty()) return;
  names_.spell(id, name);
  --missing_;
}

std::optional<uint32_t> FrameNames::module_of(std::string_view build_id, uint64_t code,
                                              uint64_t code_size) const {
  const auto found = std::ranges::find_if(profile_.modules, [&](const Module& module) {
    if (!module.build_id.empty()) return module.build_id == build_id;
    return code_size > 0 && code >= module.start && code < module.end &&
           code_size <= module.end - code;
  });
  if (found == profile_.modules.end()) return std::nullopt;
  return static_cast<uint32_t>(found - profile_.modules.begin());
}

void FrameNames::offer(uint32_t module, std::vector<Symbol> symbols) {
  std::ranges::stable_sort(symbols, {}, &Symbol::address);
  for (FrameId id = 0; id < ids_.size(); ++id) {
    const Frame& frame = profile_.stacks.frames()[id];
    if (frame.module != module || ids_[id] != kNoName) continue;
    const auto next = std::ranges::upper_bound(symbols, frame.id, {}, &Symbol::address);
    if (next == symbols.begin() || frame.id - (next - 1)->address >= (next - 1)->size) continue;
    ids_[id] = names_.intern((next - 1)->name);
    --missing_;
  }
}

}  // namespace proflens::heap
