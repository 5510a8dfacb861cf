#include "coverage/report/markers.hpp"

#include <algorithm>

#include "coverage/report/reasons.hpp"
#include "coverage/report/source_text.hpp"

namespace proflens::coverage::report {
namespace {

constexpr std::string_view kPrefix = "LCOV_EXCL_";

/// The markers of one family: for whole lines, or for branches.
class Family {
 public:
  Family(std::string_view infix, std::vector<Diagnostic>& faults)
      : infix_(infix), faults_(faults) {}

  /// `word` is what follows the prefix.
  void see(std::string_view word, uint32_t line) {
    if (!word.starts_with(infix_)) return;
    word.remove_prefix(infix_.size());
    if (word == "LINE") {
      append(excluded_, {started_.value_or(line), line});
    } else if (word == "START") {
      started_ = started_.value_or(line);
    } else if (word == "STOP") {
      if (!started_) return complain(ReportReason::MarkerNotOpened, word, line);
      append(excluded_, {*started_, std::max(*started_, line - 1)});
      started_.reset();
    }
  }

  LineSet finish() && {
    if (started_) {
      complain(ReportReason::MarkerNotClosed, "START", *started_);
      append(excluded_, {*started_, UINT32_MAX});
    }
    return std::move(excluded_);
  }

 private:
  void complain(ReportReason reason, std::string_view word, uint32_t line) {
    // One of each is enough to send the reader there.
    if (reason == ReportReason::MarkerNotOpened && std::exchange(had_stray_stop_, true)) return;
    faults_.push_back(Diagnostic(reason)
                          .with("marker", std::string(kPrefix).append(infix_).append(word))
                          .with("marker_line", uint64_t{line}));
  }

  std::string_view infix_;
  std::vector<Diagnostic>& faults_;
  LineSet excluded_;
  std::optional<uint32_t> started_;
  bool had_stray_stop_ = false;
};

}  // namespace

Exclusions find_exclusions(std::string_view text, std::span<const std::string_view> lines,
                           std::vector<Diagnostic>& faults) {
  Family whole("", faults);
  Family branches("BR_", faults);
  uint32_t line = 0;
  for (size_t at = text.find(kPrefix); at != text.npos; at = text.find(kPrefix, at)) {
    while (line < lines.size() && lines[line].data() <= text.data() + at) ++line;
    const size_t start = at += kPrefix.size();
    while (at < text.size() && is_word_character(text[at])) ++at;
    whole.see(text.substr(start, at - start), line);
    branches.see(text.substr(start, at - start), line);
  }
  return {std::move(whole).finish(), std::move(branches).finish()};
}

}  // namespace proflens::coverage::report
