#include "instr/merge/name_filter.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/merge/posix_pattern.hpp"
#include "instr/model/name_order.hpp"

namespace proflens {
namespace {

bool has_data(const Profile& profile, const Function& function) {
  const auto is_set = [](uint64_t value) { return value != 0; };
  return std::ranges::any_of(profile.counters_of(function), is_set) ||
         std::ranges::any_of(profile.bitmap_of(function), is_set);
}

}  // namespace

void NameFilter::Free::operator()(regex_t* pattern) const {
  regfree(pattern);
  delete pattern;
}

Result<NameFilter::Pattern> NameFilter::compile(const std::string& text) {
  if (text.empty()) return Pattern();
  std::string_view fault = fault_in_pattern(text);
  if (fault.empty()) {
    auto pattern = std::make_unique<regex_t>();
    if (regcomp(pattern.get(), text.c_str(), REG_EXTENDED | REG_NOSUB) == 0)
      return Pattern(pattern.release());
    fault = "it is too large";
  }
  return fail(Diagnostic(FileReason::InvalidOption)
                  .with("option", "name pattern")
                  .with_private("text", excerpt(text))
                  .with("detail", fault));
}

Result<NameFilter> NameFilter::compile(const MergeOptions& options) {
  NameFilter filter;
  filter.wanted_ = TRY(compile(options.function));
  filter.unwanted_ = TRY(compile(options.no_function));
  return filter;
}

bool NameFilter::accepts(std::string_view name) const {
  const auto matches = [&](const Pattern& pattern) {
    return regexec(pattern.get(), std::string(name).c_str(), 0, nullptr, 0) == 0;
  };
  return (!wanted_ || matches(wanted_)) && (!unwanted_ || !matches(unwanted_));
}

void select_functions(const MergeOptions& options, Profile& profile, Account& account) {
  std::vector<std::string> filters;
  if (options.sparse) filters.emplace_back("`--sparse`");
  if (!options.function.empty()) filters.emplace_back("`--function`");
  if (!options.no_function.empty()) filters.emplace_back("`--no-function`");
  std::vector<Function>& functions = profile.functions;
  const uint64_t before = functions.size();

  if (!filters.empty()) {
    const NameFilter filter = *NameFilter::compile(options);
    size_t kept = 0;
    for (size_t first = 0; first < functions.size();) {
      const auto records = records_from(profile, first);
      first += records.size();
      const auto is_live = [&](const Function& function) { return has_data(profile, function); };
      if (options.sparse && std::ranges::none_of(records, is_live)) continue;
      if (!filter.accepts(profile.name_of(records[0]))) continue;
      for (const Function& function : records) functions[kept++] = function;
    }
    functions.resize(kept);
  }
  const auto went_in = [](const InputAccount& input) { return input.outcome->went_in(); };
  if (!functions.empty() || std::ranges::none_of(account.inputs, went_in)) return;
  Diagnostic none = Diagnostic(InstrReason::AllFilteredOut).with("functions", before);
  account.findings.add(before > 0 ? std::move(none).with("filters", filters) : std::move(none));
}

}  // namespace proflens
