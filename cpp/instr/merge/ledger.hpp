#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "instr/merge/account.hpp"

namespace proflens {

/// An input whose outcome is still being filled in.
struct LedgerEntry {
  InputId id;
  std::string name;
  uint64_t size;
  uint64_t weight;
  InputOutcome outcome;
};

/// Collects the accounts of inputs. Equal outcomes are kept once, so each file costs little more
/// than its name.
class Ledger {
 public:
  void enter(LedgerEntry input);
  void absorb(Ledger& other);
  /// Ends the ledger.
  InputAccounts in_order();

 private:
  std::shared_ptr<const InputOutcome> shared(InputOutcome outcome);

  InputAccounts accounts_;
  std::deque<std::shared_ptr<const InputOutcome>> newest_outcomes_;
};

}  // namespace proflens
