#include "instr/merge/program_identity.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

namespace proflens {
namespace {

constexpr std::string_view kHooks[] = {"main", "wmain", "WinMain", "wWinMain",
                                       // What clang calls `main` in WebAssembly.
                                       "__main_argc_argv", "__original_main",
                                       // Unity's, in C and in C++.
                                       "setUp", "tearDown", "suiteSetUp", "suiteTearDown",
                                       "_Z5setUpv", "_Z8tearDownv", "LLVMFuzzerInitialize",
                                       "LLVMFuzzerTestOneInput"};

const std::array<uint64_t, std::size(kHooks)>& hook_refs() {
  static const auto refs = [] {
    std::array<uint64_t, std::size(kHooks)> made{};
    std::ranges::transform(kHooks, made.begin(), name_ref_of);
    return made;
  }();
  return refs;
}

}  // namespace

bool is_program_hook(uint64_t name_ref) { return std::ranges::count(hook_refs(), name_ref) > 0; }

ProgramIdentity::ProgramIdentity(const raw::Program& program, const NameTable& names) {
  std::set<size_t> own_units;
  for (const uint64_t hook : hook_refs()) {
    const NameId name = names.find(hook);
    if (name == kNoName) continue;
    const size_t record = std::ranges::find(program.names, name) - program.names.begin();
    if (record < program.names.size()) own_units.insert(program.unit_of(record));
  }
  has_hooks_ = !own_units.empty();
  for (const size_t unit : own_units) {
    for (const NameId name : program.of_unit<NameId>(program.names, unit))
      own_names_ += is_program_hook(names.ref(name)) ? 0 : names.ref(name);
  }
  if (has_hooks_) return;
  for (const NameId name : program.names) all_names_ += names.ref(name);
}

void ProgramIdentity::add(const ProgramIdentity& other) {
  has_hooks_ |= other.has_hooks_;
  own_names_ += other.own_names_;
  all_names_ += other.all_names_;
}

bool ProgramIdentity::is_same_program(const ProgramIdentity& other) const {
  if (has_hooks_ || other.has_hooks_) return own_names_ != 0 && own_names_ == other.own_names_;
  return all_names_ != 0 && all_names_ == other.all_names_;
}

}  // namespace proflens
