#include <cctype>

#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/salvage/formats.hpp"
#include "instr/formats/text/reader.hpp"
#include "instr/formats/text/syntax.hpp"

namespace proflens {
namespace {

/// Any line followed by numbers parses as a record, so a name must show that it is one.
class RecordStarts {
 public:
  explicit RecordStarts(std::string_view file)
      : file_(file), has_comments_(file.contains(text::kHashComment)) {}

  bool is_start(const text::Line& line, uint64_t faulty_line) const {
    if (has_comments_) {
      const std::string_view rest = file_.substr(static_cast<size_t>(line.range.end()));
      const size_t next = rest.find_first_not_of(" \t\r\n");
      return next != rest.npos && rest.substr(next).starts_with(text::kHashComment);
    }
    const auto is_numeric = [](std::string_view text) {
      if (text.starts_with('-') || text.starts_with('+') || text.starts_with('$'))
        text.remove_prefix(1);
      return text.empty() || std::isdigit(static_cast<unsigned char>(text.front())) != 0;
    };
    const size_t colon = line.text.rfind(':');
    const bool is_value =
        colon != line.text.npos && is_numeric(text::trimmed(line.text.substr(colon + 1)));
    return line.number > faulty_line && !is_numeric(line.text) && !is_value;
  }

 private:
  std::string_view file_;
  bool has_comments_;
};

/// Returns false if nothing after these lines can be trusted either.
bool salvage_lines(std::string_view whole_lines, bool is_first, Salvage& salvage) {
  Profile& profile = salvage.profile;
  text::Reader reader(as_bytes(whole_lines), profile);
  const RecordStarts starts(whole_lines);
  if (is_first) {
    if (!reader.read_header() || reader.lines().at_end()) return false;
  } else {
    if (!whole_lines.contains(text::kHashComment)) return true;
    while (!reader.lines().at_end() && !starts.is_start(reader.lines().peek(), 0))
      reader.lines().take();
  }
  for (text::Lines& lines = reader.lines(); !lines.at_end();) {
    const text::Lines at_name = lines;
    const size_t before = profile.functions.size();
    const Result<> read = reader.read_record();
    if (read) continue;
    profile.functions.resize(before);
    const Diagnostic& fault = read.error();
    // The records after a second header may be of another kind.
    if (fault.reason == InstrReason::LateHeaderLine || fault.reason == InstrReason::TextTruncated) {
      salvage.may_have_lost_more = true;
      ++salvage.lost;
      return fault.reason == InstrReason::TextTruncated;
    }
    lines = at_name;
    ++salvage.lost;
    do {
      lines.take();
    } while (!lines.at_end() && !starts.is_start(lines.peek(), fault.line.value_or(0)));
  }
  return true;
}

}  // namespace

void salvage_text(const Trusted& file, Salvage& salvage) {
  salvage.may_have_lost_more |= file.is_cut || !file.holes.empty();
  for (size_t index = 0; index <= file.holes.size(); ++index) {
    const bool is_last = index == file.holes.size();
    const uint64_t start = index == 0 ? 0 : file.holes[index - 1].end();
    const uint64_t end = is_last ? file.bytes.size() : file.holes[index].offset;
    std::string_view lines = as_text(slice(file.bytes, {start, end - start}));
    // A line that touches a hole or a cut may be a part of a longer name or number.
    if (!is_last || file.is_cut) lines = lines.substr(0, lines.find_last_of("\r\n") + 1);
    if (index > 0) lines.remove_prefix(std::min(lines.find_first_of("\r\n"), lines.size()));
    if (!salvage_lines(lines, index == 0, salvage)) return;
  }
}

}  // namespace proflens
