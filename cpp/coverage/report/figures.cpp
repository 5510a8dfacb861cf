#include "coverage/report/figures.hpp"

namespace proflens::coverage::report {

void Totals::operator+=(const Totals& other) {
  for (const Metric& metric : kMetrics) this->*metric.figure += other.*metric.figure;
}

std::vector<Metric> metrics_of(const Totals& totals) {
  std::vector<Metric> metrics;
  for (const Metric& metric : kMetrics) {
    if (metric.figure == &Totals::lines || (totals.*metric.figure).count > 0)
      metrics.push_back(metric);
  }
  return metrics;
}

std::string percent_of(Figure figure) {
  if (figure.count == 0) return "-";
  const uint64_t tenths = figure.covered * 1000 / figure.count;
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "%";
}

std::string share_of(Figure figure) {
  if (figure.count == 0) return "none";
  return percent_of(figure) + " (" + std::to_string(figure.covered) + " of " +
         std::to_string(figure.count) + ")";
}

}  // namespace proflens::coverage::report
