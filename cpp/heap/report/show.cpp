#include "heap/report/show.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"

namespace proflens::heap {
namespace {

void write_figures(const json::SiteFigures& site, Sink& out) {
  std::string_view separator;
  const auto add = [&](const std::string& text) { out << std::exchange(separator, ", ") << text; };
  if (site.total_size)
    add(fmt::format("{} ({:.1f}%)", counted(site.total_size->value, "byte"), 100 * site.share));
  if (site.allocations) add(counted(site.allocations->value, "allocation"));
  if (site.mean_lifetime_ms) add(fmt::format("mean lifetime {:.0f} ms", *site.mean_lifetime_ms));
  if (site.access_density)
    add(fmt::format("{:.2f} accesses per byte and second", *site.access_density));
  if (site.coldness) add(std::string(*site.coldness));
  out << "\n";
}

}  // namespace

Listing<json::SiteFigures> ShowOptions::select(const Explorer& explorer) const {
  Listing<json::SiteFigures> sites = explorer.sites(order, function);
  if (topn > 0) sites.size = std::min<size_t>(sites.size, topn);
  return sites;
}

void write_sites(const Explorer& explorer, const ShowOptions& options, Sink& out) {
  const json::HeapSummary summary = summary_json(explorer.profile());
  out << "Allocation sites: " << summary.sites << "\nAllocations: " << summary.allocations.value
      << "\nTotal size: " << summary.total_size.value << "\n";
  if (summary.cold_sites) out << "Cold sites: " << *summary.cold_sites << "\n";
  for (const auto& [label, value] : summary.properties) out << label << ": " << value << "\n";

  const Listing<json::SiteFigures> sites = options.select(explorer);
  for (size_t index = 0; index < sites.size; ++index) {
    const json::AllocationSite site = explorer.describe(sites.row(index).id);
    write_figures(site.figures.fields, out << "\n");
    if (!site.histogram.empty()) {
      out << "  accesses to each 8 bytes:";
      for (const Count count : site.histogram) out << " " << count.value;
      out << "\n";
    }
    for (const json::StackFrame& frame : site.stack) {
      out << "    " << escaped(frame.function);
      out << (frame.place == frame.function ? "\n" : " (" + frame.place + ")\n");
    }
  }
}

}  // namespace proflens::heap
