#include "instr/explore/function_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/demangle/demangle.hpp"
#include "base/names/symbol_name.hpp"
#include "instr/explore/totals.hpp"

namespace proflens {
namespace {

void to_lower_case(std::string& text) {
  for (char& c : text) c = static_cast<char>(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/// string_view's own search stops at every first letter, which in mangled names is often.
bool contains(std::string_view text, std::string_view part) {
  using Letters = char __attribute__((vector_size(16)));
  size_t at = 0;
  for (; at + part.size() + sizeof(Letters) <= text.size() + 1; at += sizeof(Letters)) {
    Letters firsts;
    Letters lasts;
    std::memcpy(&firsts, &text[at], sizeof firsts);
    std::memcpy(&lasts, &text[at + part.size() - 1], sizeof lasts);
    const auto hits =
        std::bit_cast<std::array<uint64_t, 2>>((firsts == part.front()) & (lasts == part.back()));
    if ((hits[0] | hits[1]) != 0 &&
        text.substr(at, sizeof(Letters) - 1 + part.size()).contains(part))
      return true;
  }
  return text.substr(at).contains(part);
}

uint64_t number_to_sort_by(const Profile& profile, const Function& function, SortKey key) {
  if (key == SortKey::Counters) return function.counter_count;
  const FunctionTotals totals = totals_of(profile, function);
  return key == SortKey::First ? totals.first : key == SortKey::Max ? totals.max : totals.total;
}

/// Ties stay in the order of the file, in either direction.
template <typename KeyOf>
void sort_indices(std::vector<uint32_t>& indices, bool descending, KeyOf key_of) {
  std::vector<std::pair<decltype(key_of(0)), uint32_t>> keyed;
  keyed.reserve(indices.size());
  for (const uint32_t index : indices) keyed.emplace_back(key_of(index), index);
  std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
    return descending ? b.first < a.first : a.first < b.first;
  });
  for (size_t i = 0; i < keyed.size(); ++i) indices[i] = keyed[i].second;
}

}  // namespace

bool passes(FunctionFilter filter, const Function& function, Explorer& explorer) {
  const Profile& profile = explorer.profile();
  const Layer layer = layer_of(profile, function);
  if (filter == FunctionFilter::All) return true;
  if (filter == FunctionFilter::Plain) return layer == Layer::Plain;
  if (filter == FunctionFilter::ContextSensitive) return layer == Layer::ContextSensitive;
  if (filter == FunctionFilter::NeverRun)
    return explorer.execution().is_listed_as_never_run(function);
  if (profile.is_pseudo(function)) return profile.counters_of(function)[0] == kPseudoHot;
  const uint64_t max = totals_of(profile, function).max;
  return max > 0 && max >= explorer.working_set(layer).hot_threshold;
}

std::span<const uint32_t> FunctionTable::select(const FunctionQuery& query) {
  if (query_ == query) return selected_;
  if (!query_ || query_->sort != query.sort || query_->descending != query.descending) {
    sort(query.sort, query.descending);
  }
  selected_ = sorted_;
  if (query.filter != FunctionFilter::All) {
    std::erase_if(selected_, [&](uint32_t i) {
      return !passes(query.filter, profile_.functions[i], explorer_);
    });
  }
  if (!query.search.empty()) keep_matches(query.search);
  query_ = query;
  return selected_;
}

void FunctionTable::demangle_all() {
  demangled_.reserve(profile_.names.size());
  for (auto id = static_cast<NameId>(demangled_.size()); id < profile_.names.size(); ++id) {
    const std::string_view stored = profile_.names.text(id);
    std::string text = demangle_symbol(split_file_prefix(stored).symbol);
    const size_t length = text.size();
    if (text != stored) text.append("\n").append(stored);
    to_lower_case(text);
    searched_.push_back(arena_.copy(text));
    demangled_.push_back(searched_.back().substr(0, length));
  }
}

void FunctionTable::sort(SortKey key, bool descending) {
  const std::vector<Function>& functions = profile_.functions;
  sorted_.resize(functions.size());
  std::iota(sorted_.begin(), sorted_.end(), 0);
  if (key == SortKey::File) {
    if (descending) std::ranges::reverse(sorted_);
  } else if (key == SortKey::Name) {
    demangle_all();
    sort_indices(sorted_, descending, [&](uint32_t i) { return demangled_[functions[i].name]; });
  } else {
    sort_indices(sorted_, descending,
                 [&](uint32_t i) { return number_to_sort_by(profile_, functions[i], key); });
  }
}

void FunctionTable::keep_matches(std::string_view search) {
  demangle_all();
  std::string wanted(search);
  to_lower_case(wanted);
  std::vector<bool> matches(demangled_.size());
  for (NameId id = 0; id < matches.size(); ++id) {
    matches[id] = contains(searched_[id], wanted);
  }
  std::erase_if(selected_, [&](uint32_t i) { return !matches[profile_.functions[i].name]; });
}

}  // namespace proflens
