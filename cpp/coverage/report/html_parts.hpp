#pragma once

#include "coverage/report/html.hpp"

// What the index and the pages of files share.
namespace proflens::coverage::report::html {

/// Text of the user's, on its way into a page.
struct Text {
  std::string_view text;
};

inline Sink& operator<<(Sink& out, Text users) {
  write_markup_text(users.text, out);
  return out;
}

/// Up to the start of the content. `pages` leads from this page to the folder of pages.
void write_opening(std::string_view title, std::string_view pages, Sink& out);
void write_closing(Sink& out);

void write_bar(Figure figure, Sink& out);
void write_totals(const Totals& totals, Sink& out);

/// Links to the first line of each range. `page` is empty for the page itself.
void write_ranges(const LineSet& ranges, std::string_view page, Sink& out);

}  // namespace proflens::coverage::report::html
