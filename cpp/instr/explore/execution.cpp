#include "instr/explore/execution.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace proflens {

Execution::Execution(const Profile& profile)
    : first_(profile.functions.data()),
      has_run_(profile.names.size()),
      is_listed_(profile.functions.size()) {
  std::vector<bool> is_seen(profile.names.size());
  std::vector<bool> is_repeated(profile.names.size());
  const auto is_set = [](uint64_t count) { return count != 0; };
  for (const Function& function : profile.functions) {
    if (std::ranges::any_of(profile.counters_of(function), is_set)) has_run_[function.name] = true;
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
