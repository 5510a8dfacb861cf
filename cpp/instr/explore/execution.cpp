#include "instr/explore/execution.hpp"

#include <set>
#include <utility>

namespace proflens {

std::vector<uint8_t> names_that_ran(const Profile& profile) {
  std::vector<uint8_t> ran(profile.names.size());
  for (const Function& function : profile.functions) {
    uint64_t any_bits = 0;
    for (const uint64_t count : profile.counters_of(function)) any_bits |= count;
    ran[function.name] |= any_bits != 0;
  }
  return ran;
}

Execution::Execution(const Profile& profile)
    : first_(profile.functions.data()),
      has_run_(names_that_ran(profile)),
      is_listed_(profile.functions.size()) {
  std::vector<bool> is_seen(profile.names.size());
  std::vector<bool> is_repeated(profile.names.size());
  for (const Function& function : profile.functions) {
    is_repeated[function.name] = is_seen[function.name];
    is_seen[function.name] = true;
  }
  std::set<std::pair<NameId, uint64_t>> listed;
  for (size_t index = 0; index < profile.functions.size(); ++index) {
    const Function& function = profile.functions[index];
    is_listed_[index] = !has_run(function) && (!is_repeated[function.name] ||
                                               listed.emplace(function.name, function.hash).second);
  }
}

}  // namespace proflens
