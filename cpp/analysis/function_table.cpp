#include "analysis/function_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/demangle/demangle.hpp"
#include "analysis/totals.hpp"

namespace proflens {
namespace {

void to_lower_case(std::string& text) {
  for (char& c : text) c = static_cast<char>(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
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

std::span<const uint32_t> FunctionTable::select(const FunctionQuery& query) {
  if (query_ == query) return selected_;
  if (!query_ || query_->sort != query.sort || query_->descending != query.descending) {
    sort(query.sort, query.descending);
  }
  filter(query.search);
  query_ = query;
  return selected_;
}

void FunctionTable::demangle_all() {
  demangled_.reserve(profile_.names.size());
  for (auto id = static_cast<NameId>(demangled_.size()); id < profile_.names.size(); ++id) {
    std::string text = demangle_symbol(split_file_prefix(profile_.names.text(id)).symbol);
    to_lower_case(text);
    demangled_.push_back(arena_.copy(text));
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

void FunctionTable::filter(std::string_view search) {
  selected_ = sorted_;
  if (search.empty()) return;
  demangle_all();
  std::string wanted(search);
  to_lower_case(wanted);
  std::vector<bool> matches(demangled_.size());
  std::string stored;
  for (NameId id = 0; id < matches.size(); ++id) {
    stored = profile_.names.text(id);
    to_lower_case(stored);
    matches[id] = demangled_[id].contains(wanted) || stored.contains(wanted);
  }
  std::erase_if(selected_, [&](uint32_t i) { return !matches[profile_.functions[i].name]; });
}

}  // namespace proflens
