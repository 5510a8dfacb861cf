#include "workspace/show_report.hpp"

#include "base/json/writer.hpp"

namespace proflens {

void write_show_json(const Inspection& file, const ShowOptions& options, const ShownSites* sites,
                     Sink& out) {
  json::ShowDocument document{.file = {file_json(file)}};
  if (file.profile) document.content.fields = content_json(*file.profile, options);
  if (sites != nullptr) {
    const auto chosen = sites->options.select(sites->explorer);
    document.allocation_sites = json::Stream<json::AllocationSite>{
        .size = chosen.size,
        .item = [sites,
                 chosen](size_t index) { return sites->explorer.describe(chosen.row(index).id); },
        .has_line_for_each = true};
  }
  json::write_document(document, out);
}

}  // namespace proflens
