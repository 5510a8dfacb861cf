#include "instr/merge/ledger.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace proflens {

void Ledger::enter(LedgerEntry input) {
  const uint64_t total_count = std::exchange(input.outcome.metadata.total_count, 0);
  const uint64_t digest = std::exchange(input.outcome.metadata.counts_digest, 0);
  input.outcome.info.parts = std::vector<PartInfo>();
  accounts_.push_back({input.id, std::move(input.name), input.size, input.weight, total_count,
                       digest, shared(std::move(input.outcome))});
}

std::shared_ptr<const InputOutcome> Ledger::shared(InputOutcome outcome) {
  constexpr size_t kMostCompared = 64;
  for (const auto& known : newest_outcomes_) {
    if (*known == outcome) return known;
  }
  if (newest_outcomes_.size() == kMostCompared) newest_outcomes_.pop_back();
  return newest_outcomes_.emplace_front(std::make_shared<InputOutcome>(std::move(outcome)));
}

void Ledger::absorb(Ledger& other) {
  std::ranges::move(other.accounts_, std::back_inserter(accounts_));
}

InputAccounts Ledger::in_order() {
  std::ranges::sort(accounts_, {}, &InputAccount::id);
  return std::move(accounts_);
}

}  // namespace proflens
