#include "input/other_files.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text_lines.hpp"
#include "input/marks.hpp"

namespace proflens {
namespace {

/// The text from after `opening` to before `closing`, or nothing.
std::string_view between(std::string_view text, std::string_view opening, char closing) {
  const size_t start = text.find(opening);
  if (start == text.npos) return {};
  text.remove_prefix(start + opening.size());
  return text::trimmed(text.substr(0, text.find(closing)));
}

Diagnostic with_gcov_version(Diagnostic found, Bytes content) {
  std::string version(as_text(slice(content, clipped({4, 4}, content.size()))));
  if (content[0] != 'g') std::ranges::reverse(version);
  const auto is_printable = [](unsigned char c) { return std::isprint(c) != 0; };
  if (version.size() < 4 || !std::ranges::all_of(version, is_printable)) return found;
  return std::move(found).with("gcov_version", version);
}

Diagnostic with_memprof_version(Diagnostic found, Bytes content) {
  if (text::looks_like_text(content) || content.size() < 16) return found;
  return std::move(found).with("memprof_version", load<uint64_t>(&content[8]));
}

Diagnostic with_counter_section(Diagnostic found, Bytes content) {
  for (const std::string_view section : {"__llvm_prf_cnts", ".lprfc"}) {
    if (as_text(content).contains(section))
      return std::move(found).with("profile_section", section);
  }
  return std::move(found).with("missing_section", "__llvm_prf_cnts");
}

Diagnostic with_real_size(Diagnostic found, Bytes content) {
  const auto size = text::parse_number(between(as_text(content), "\nsize ", '\n'));
  return size ? std::move(found).with("size", *size) : std::move(found);
}

Diagnostic with_title(Diagnostic found, Bytes content) {
  const std::string lower = marks::start_in_lower_case(content);
  const std::string_view title = between(lower, "<title>", '<');
  if (title.empty()) return found;
  return std::move(found).with_private(
      "title", excerpt(as_text(content).substr(title.data() - lower.data(), title.size())));
}

}  // namespace

Diagnostic describe_other_file(OtherFileReason reason, std::string_view what,
                               std::string_view remedy, Bytes content) {
  using enum OtherFileReason;
  switch (reason) {
    case GcovCounts:
    case GcovNotes: return with_gcov_version(Diagnostic(reason), content);
    case SampleProfile: return Diagnostic(reason).with("format", what);
    case HeapProfile: return with_memprof_version(Diagnostic(reason).with("format", what), content);
    case Program: return with_counter_section(Diagnostic(reason).with("what", what), content);
    case LfsPointer: return with_real_size(Diagnostic(reason), content);
    case WebPage: return with_title(Diagnostic(reason).with("markup", what), content);
    case Wrapped: return Diagnostic(reason).with("wrapper", what).with("command", remedy);
    default: return Diagnostic(reason).with("what", what).with("reader", remedy);
  }
}

}  // namespace proflens
