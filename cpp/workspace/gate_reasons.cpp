#include "workspace/gate_reasons.hpp"

namespace proflens {
namespace {

constexpr ReasonEntry kReasons[] = {
    {GateReason::Denied, "denied", Code::MergeFailed, Severity::Error, "",
     "nothing was written, as `--deny` asks for {codes}", ""},
    {GateReason::TooMuchStale, "too-much-stale", Code::ThresholdMissed, Severity::Error, "",
     "stale functions hold {percent} of the base's counts, above the maximum of {maximum}",
     "the code has changed since the base was collected: collect it again"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(GateReason) { return kReasons; }

}  // namespace proflens
