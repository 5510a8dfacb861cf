#include "coverage/report/html_parts.hpp"

#include <algorithm>

#include "base/bytes/md5.hpp"
#include "base/diagnostics/wording.hpp"
#include "coverage/report/path_ends.hpp"
#include "coverage/report/source_text.hpp"

namespace proflens::coverage::report::html {
namespace {

constexpr std::string_view kExtension = ".html";
constexpr size_t kHashDigits = 16;

}  // namespace

// The hash keeps apart the paths that a file system would not, as by their case.
std::string page_name(std::string_view path) {
  constexpr size_t kLongestStem = 60;
  std::string name(name_of_file(path).substr(0, kLongestStem));
  std::ranges::replace_if(name, std::not_fn(is_word_character), '_');
  return name.append("-").append(hex_word(name_ref_of(path)), 2).append(kExtension);
}

bool is_page_name(std::string_view name) {
  const size_t dash = name.find('-');
  return name.ends_with(kExtension) && dash != name.npos &&
         name.size() - dash == 1 + kHashDigits + kExtension.size();
}

void write_opening(std::string_view title, std::string_view pages, Sink& out) {
  out << kPageStart << "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      << "<title>" << Text{title} << "</title>\n<link rel=\"icon\" href=\"data:,\">\n"
      << R"(<link rel="stylesheet" href=")" << pages << kStyleName
      << "\">\n</head>\n<body>\n<main>\n";
}

void write_closing(Sink& out) { out << "</main>\n</body>\n</html>\n"; }

void write_bar(Figure figure, Sink& out) {
  if (figure.count == 0) return;
  out << R"(<meter low="50" high="80" optimum="100" max="100" aria-hidden="true" value=")"
      << 100 * figure.covered / figure.count << "\"></meter>";
}

void write_totals(const Totals& totals, Sink& out) {
  out << "<dl class=\"totals\">\n";
  for (const Metric& metric : metrics_of(totals)) {
    const Figure figure = totals.*metric.figure;
    out << "<div><dt>" << metric.title << "</dt><dd><b>" << percent_of(figure) << "</b> <small>"
        << figure.covered << " of " << figure.count << "</small>";
    write_bar(figure, out);
    out << "</dd></div>\n";
  }
  out << "</dl>\n";
}

void write_ranges(const LineSet& ranges, std::string_view page, Sink& out) {
  std::string_view separator;
  for (const LineRange range : ranges) {
    out << std::exchange(separator, ", ") << "<a href=\"" << page << "#L" << range.first << "\">"
        << text_of(range) << "</a>";
  }
}

}  // namespace proflens::coverage::report::html
