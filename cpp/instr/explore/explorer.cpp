#include "instr/explore/explorer.hpp"

#include "instr/explore/totals.hpp"

namespace proflens {

NameOfRow names_in(const Profile& profile) {
  return [&profile](uint32_t row) { return profile.name_of(profile.functions[row]); };
}

const GroupTree& Explorer::groups(Layer layer) {
  const auto weight_of = [&](uint32_t row) -> std::optional<FunctionWeight> {
    const Function& function = profile_.functions[row];
    if (layer_of(profile_, function) != layer) return std::nullopt;
    return {{totals_of(profile_, function).total, execution().is_listed_as_never_run(function)}};
  };
  auto& kept = of(layer).groups;
  return kept ? *kept : kept.emplace(profile_.functions.size(), names_in(profile_), weight_of);
}

}  // namespace proflens
