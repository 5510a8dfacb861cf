#include "instr/doctor/salvage/salvage.hpp"

#include <utility>
#include "instr/catalogue/reasons.hpp"

namespace proflens {
namespace {

Diagnostic tally(Reason reason, const Salvage& salvage, uint64_t lost) {
  Diagnostic diagnostic =
      Diagnostic(reason).with("recovered", salvage.recovered()).with("lost", lost);
  if (salvage.may_have_lost_more)
    diagnostic.facts.push_back({"precision", std::string("at least")});
  if (!salvage.unnamed.empty())
    diagnostic.facts.push_back({"unnamed", uint64_t{salvage.unnamed.size()}});
  if (salvage.incomplete > 0) diagnostic.facts.push_back({"incomplete", salvage.incomplete});
  return diagnostic;
}

}  // namespace

void Salvage::take_names_from(const NameTable& names) {
  std::erase_if(unnamed, [&](const Unnamed& entry) {
    const NameId name = names.find(entry.name_ref);
    if (name == kNoName) return false;
    profile.functions[entry.function].name = profile.names.intern(names.text(name), entry.name_ref);
    incomplete += entry.is_incomplete ? 1 : 0;
    return true;
  });
}

Diagnostic Salvage::prospect() const { return tally(InstrReason::Salvageable, *this, lost); }

Diagnostic Salvage::conclude() {
  Diagnostic outcome = tally(recovered() > 0 ? InstrReason::Salvaged : InstrReason::NothingSalvaged,
                             *this, lost + unnamed.size());
  std::erase_if(profile.functions,
                [](const Function& function) { return function.name == kNoName; });
  lost += std::exchange(unnamed, {}).size();
  return outcome;
}

}  // namespace proflens
