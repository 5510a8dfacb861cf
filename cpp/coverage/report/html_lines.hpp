#pragma once

#include "coverage/report/html.hpp"

namespace proflens::coverage::report::html {

/// The table of a file's lines, with their counts and what each lacks. Without a source it has
/// only the lines that lack something.
void write_lines(const Report& report, const Layout& layout, const ReportedFile& file,
                 std::optional<std::string_view> source, Sink& out);

}  // namespace proflens::coverage::report::html
