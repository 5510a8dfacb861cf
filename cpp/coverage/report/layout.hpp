#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/bytes/sink.hpp"
#include "coverage/report/report.hpp"

// What the formats have in common.
namespace proflens::coverage::report {

struct Folder {
  /// From the root on, with its last separator. It is empty for the root itself.
  std::string_view name;
  std::vector<const ReportedFile*> files;
  Totals totals;
};

/// The files in which anything is counted, by folder.
struct Layout {
  /// What the paths of the project's own files start with.
  std::string_view root;
  std::vector<Folder> folders;

  /// A path without the root.
  std::string_view shortened(std::string_view path) const {
    return path.substr(path.starts_with(root) ? root.size() : 0);
  }
};

Layout layout_of(const Report& report);

/// Sentences on what was filtered out, and on sources that were not used.
std::vector<std::string> remarks_on(const Report& report);

/// Text for an element or a quoted attribute of XML or HTML. Tabs stay.
void write_markup_text(std::string_view text, Sink& out);

/// Writes the items side by side, and puts them out in their order.
void write_each(size_t items, const std::function<void(size_t item, Sink&)>& write,
                const Threads& threads, Sink& out);

}  // namespace proflens::coverage::report
