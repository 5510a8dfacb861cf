#include "instr/catalogue/tables.hpp"

namespace proflens::catalogue {
namespace {

constexpr ReasonEntry kComparisonReasons[] = {
    {InstrReason::KindsDiffer, "kinds-differ", Code::MixedInstrumentation, Severity::Warning, "",
     "the counters of the two profiles mean different things: the base has {base_kind}, and the "
     "new one {new_kind}",
     "build both programs with the same instrumentation flags"},
    {InstrReason::OverlapTooLow, "overlap-too-low", Code::ThresholdMissed, Severity::Error, "",
     "the overlap[ of the {layer} records] is {percent}, below the minimum of {minimum}",
     "if stale or renamed functions explain it, the base no longer matches the code: collect it "
     "again; if changed ones do, check what the training run did"},
    {InstrReason::TotalTooLow, "total-too-low", Code::ThresholdMissed, Severity::Error, "",
     "the total count[ of the {layer} records] is {percent} of the base's, below the minimum of "
     "{minimum}: {new_total} "
     "against {base_total}",
     "look for runs that crashed, were killed or overwrote each other: `proflens check` on the raw "
     "files names empty and cut ones, and `proflens merge --report` gives each one's share"},
    {InstrReason::BaseWithoutCounts, "base-without-counts", Code::ThresholdMissed, Severity::Error,
     "", "no threshold can be met: the base profile has no counts to compare with",
     "give the profile that is known to be good first, and leave out `--cs` unless it has "
     "context-sensitive records"},
};

}  // namespace

std::span<const ReasonEntry> comparison_reasons() { return kComparisonReasons; }

}  // namespace proflens::catalogue
