#include "tables/named_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <string>
#include <utility>

#include "base/demangle/demangle.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens {
namespace {

using Letters = char __attribute__((vector_size(16)));

void to_lower_case(std::string& text) {
  const size_t size = text.size();
  text.append(sizeof(Letters), '\0');
  for (size_t at = 0; at < size; at += sizeof(Letters)) {
    Letters letters;
    std::memcpy(&letters, &text[at], sizeof letters);
    letters |= std::bit_cast<Letters>((letters >= 'A') & (letters <= 'Z')) & ('a' - 'A');
    std::memcpy(&text[at], &letters, sizeof letters);
  }
  text.resize(size);
}

/// string_view's own search stops at every first letter, which in mangled names is often.
bool contains(std::string_view text, std::string_view part) {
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

template <typename KeyOf>
RowNumbers sorted_by(size_t size, const KeyOf& key_of, bool descending) {
  std::vector<std::pair<decltype(key_of(0)), uint32_t>> keyed;
  keyed.reserve(size);
  for (uint32_t row = 0; row < size; ++row) keyed.emplace_back(key_of(row), row);
  std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
    return descending ? b.first < a.first : a.first < b.first;
  });
  RowNumbers rows(size);
  for (size_t place = 0; place < size; ++place) rows[place] = keyed[place].second;
  return rows;
}

}  // namespace

RowNumbers NamedRows::in_order(bool descending) const {
  RowNumbers rows(size_);
  std::iota(rows.begin(), rows.end(), 0);
  if (descending) std::ranges::reverse(rows);
  return rows;
}

RowNumbers NamedRows::by_name(bool descending) {
  demangle_all();
  return sorted_by(size_, [&](uint32_t row) { return demangled_[row]; }, descending);
}

RowNumbers NamedRows::by_weight(const std::function<uint64_t(uint32_t)>& weight_of,
                                bool descending) const {
  return sorted_by(size_, weight_of, descending);
}

void NamedRows::keep_matches(std::string_view search, RowNumbers& rows) {
  if (search.empty()) return;
  demangle_all();
  std::string wanted(search);
  to_lower_case(wanted);
  // In the order of memory, whatever that of the rows is.
  std::vector<bool> matches(size_);
  for (size_t row = 0; row < size_; ++row) matches[row] = contains(searched_[row], wanted);
  std::erase_if(rows, [&](uint32_t row) { return !matches[row]; });
}

void NamedRows::demangle_all() {
  demangled_.reserve(size_);
  searched_.reserve(size_);
  std::string text;
  for (auto row = static_cast<uint32_t>(demangled_.size()); row < size_; ++row) {
    const std::string_view stored = name_of_(row);
    text.clear();
    text += demangle_symbol(split_file_prefix(stored).symbol);
    const size_t length = text.size();
    if (text != stored) text.append("\n").append(stored);
    to_lower_case(text);
    searched_.push_back(arena_.copy(text));
    demangled_.push_back(searched_.back().substr(0, length));
  }
}

}  // namespace proflens
