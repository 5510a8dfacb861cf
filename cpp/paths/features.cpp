#include "paths/features.hpp"

#include <algorithm>
#include <utility>

namespace proflens::paths {
namespace {

using Introduction = std::pair<Feature, std::string_view>;

constexpr Introduction kIntroductions[] = {
    {Feature::Patterns, "3.9"},
    {Feature::MergingDefault, "4"},
    {Feature::ContextSensitiveFlag, "9"},
    {Feature::ContinuousSpecifier, "10"},
    {Feature::DirectoriesOnlyAtStart, "10"},
    {Feature::CounterRelocation, "11"},
    {Feature::LongPoolSize, "11"},
    {Feature::TmpdirSpecifier, "12"},
    {Feature::LiteDefault, "14"},
    {Feature::RustCoverageDefault, "15"},
    {Feature::MergingLiteDefault, "18"},
    {Feature::RepeatEndsContinuousMode, "18"},
    {Feature::ColdFunctionFlag, "20"},
    {Feature::BinaryIdSpecifier, "21"},
    {Feature::ContinuousFlag, "21"},
};

}  // namespace

const Release& first_with(Feature feature) {
  return *find_release(std::ranges::find(kIntroductions, feature, &Introduction::first)->second);
}

}  // namespace proflens::paths
