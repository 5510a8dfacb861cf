#include "workspace/share_job.hpp"

#include <utility>

#include "workspace/link/fragment.hpp"
#include "workspace/link/presentation.hpp"

namespace proflens {

void ShareJob::add(const std::string& name) {
  const Examination file = examine(name, input_.bytes(), options_);
  collector_.add(file, input_.bytes());
  together_.add(file, input_.bytes());
}

void ShareJob::reject(const std::string& name, uint64_t size, Diagnostic why) {
  collector_.add(not_examined(name, size, std::move(why)), {});
}

std::string ShareJob::finish(const std::string& site) {
  input_ = {};
  collector_.add_together(together_.finish());
  return to_text({{"plain", collector_.link(site, false)}, {"named", collector_.link(site, true)}});
}

std::string open_link(const std::string& link) {
  const auto report = link::read_fragment(link);
  if (!report) return to_text({{"fault", diagnostic_json(report.error())}});
  return to_text(
      {{"report", link::shared_json(*report)}, {"markdown", link::shared_markdown(*report, link)}});
}

}  // namespace proflens
