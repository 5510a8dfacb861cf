#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/bytes/sink.hpp"
#include "coverage/report/layout.hpp"

// A report as static pages that need no script: an index, and a folder with a style sheet and a
// page for each file.
namespace proflens::coverage::report::html {

inline constexpr std::string_view kIndexName = "index.html";
inline constexpr std::string_view kPagesFolder = "pages";
inline constexpr std::string_view kStyleName = "proflens.css";

/// Each page starts with this, by which it is known for ours.
inline constexpr std::string_view kPageStart =
    "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"generator\" content=\"proflens\">\n";

/// Whatever the path is, this has only letters, digits, `_` and `-` before its extension.
std::string page_name(std::string_view path);
bool is_page_name(std::string_view name);

std::string_view style_sheet();
void write_index(const Report& report, const Layout& layout, Sink& out);
void write_page(const Report& report, const Layout& layout, const ReportedFile& file,
                std::optional<std::string_view> source, Sink& out);

}  // namespace proflens::coverage::report::html
