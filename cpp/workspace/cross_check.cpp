#include "workspace/cross_check.hpp"

#include <utility>

#include "merge/odd_one_out.hpp"
#include "report/json.hpp"

namespace proflens {
namespace {

const std::string* saturated_function(const Diagnostic& diagnostic) {
  if (diagnostic.reason != Reason::CounterOverflow) return nullptr;
  return &std::get<std::string>(diagnostic.find_fact("function")->value);
}

}  // namespace

CrossCheck::CrossCheck() : merger_({.drop_memprof = true, .drop_uniformity = true}) {}

void CrossCheck::add(std::string_view name, Bytes bytes) {
  // A raw file has no saturated counts, and the merger decodes runs of one program only once.
  const auto signature = signature_of(bytes);
  if (!signature || signature->format != Format::Raw) return add(examine(name, bytes), bytes);
  merger_.add({inputs_++, name}, bytes);
}

void CrossCheck::add(const Examination& file, Bytes bytes) {
  if (!file.profile) return;
  for (const Diagnostic& diagnostic : file.findings.kept()) {
    if (const auto* const function = saturated_function(diagnostic)) saturated_.insert(*function);
  }
  merger_.add({inputs_++, file.name}, file.content_in(bytes));
}

Findings CrossCheck::finish() {
  Account account = merger_.sum_up().account;
  if (!account.findings.has(Code::MixedInstrumentation)) find_odd_ones_out(account);
  return account.findings.rewritten([&](Diagnostic found) {
    const auto* const function = saturated_function(found);
    const bool is_news = found.severity != Severity::Note &&
                         (function == nullptr || !saturated_.contains(*function));
    return is_news ? std::optional(std::move(found)) : std::nullopt;
  });
}

std::string CrossCheckJob::finish() {
  input_ = {};
  Json json;
  add_findings(json, check_.finish());
  return to_text(json);
}

}  // namespace proflens
