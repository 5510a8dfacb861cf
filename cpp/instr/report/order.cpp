#include "instr/report/order.hpp"

#include <fmt/format.h>

#include <span>
#include <vector>

#include "base/escape.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/order/partition.hpp"

namespace proflens {

std::optional<Diagnostic> why_no_order(const Examination& file) {
  if (file.findings.reaches(Severity::Error) || (file.profile && !file.profile->traces.empty()))
    return std::nullopt;
  Diagnostic none(InstrReason::NoTraces);
  // llvm-profdata gives an empty order for a profile of counters, and a build may rely on that.
  if (!file.profile) none.severity = Severity::Error;
  return none;
}

void write_order(const Profile& profile, size_t test_traces, Sink& out) {
  const std::span traces(profile.traces);
  const std::vector<uint64_t> order = order_functions(traces.first(traces.size() - test_traces));
  out << "# Ordered " << uint64_t{order.size()} << " functions\n";
  if (test_traces > 0) {
    const auto area = static_cast<float>(page_fault_area(order, traces.last(test_traces)));
    out << fmt::format("# Total area under the page fault curve: {:e}\n", area);
  }
  // In llvm-profdata's words, so that the two files can be compared.
  out << "# Warning: Mach-O may prefix symbols with \"_\" depending on the linkage and this output "
         "does not take that into account. Some post-processing may be required before passing to "
         "the linker via -order_file.\n";
  for (const uint64_t name_ref : order) {
    std::string_view name = profile.names.text_of_ref(name_ref);
    if (const size_t end = name.find(';'); end != name.npos && end + 1 < name.size()) {
      if (end > 0) out << "# " << escaped(name.substr(0, end)) << "\n";
      name.remove_prefix(end + 1);
    }
    out << escaped(name) << "\n";
  }
}

}  // namespace proflens
