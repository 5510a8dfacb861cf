#include <cctype>

#include "doctor/salvage/formats.hpp"
#include "formats/text/reader.hpp"
#include "formats/text/syntax.hpp"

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

}  // namespace

void salvage_text(const Trusted& file, Salvage& salvage) {
  // A hole would join the start of one record to the end of another.
  const Bytes bytes =
      file.holes.empty() ? file.bytes : slice(file.bytes, {0, file.holes.front().offset});
  // A last line without its end may be the start of a longer number.
  const bool is_cut = file.is_cut || !file.holes.empty();
  const std::string_view whole_lines =
      as_text(bytes).substr(0, is_cut ? as_text(bytes).find_last_of("\r\n") + 1 : bytes.size());
  salvage.may_have_lost_more |= is_cut;

  Profile& profile = salvage.profile;
  text::Reader reader(as_bytes(whole_lines), profile);
  if (!reader.read_header()) return;
  const RecordStarts starts(whole_lines);
  for (text::Lines& lines = reader.lines(); !lines.at_end();) {
    const text::Lines at_name = lines;
    const size_t before = profile.functions.size();
    const Result<> read = reader.read_record();
    if (read) continue;
    profile.functions.resize(before);
    const Diagnostic& fault = read.error();
    // The records after a second header may be of another kind.
    if (fault.reason == Reason::LateHeaderLine || fault.reason == Reason::TextTruncated) {
      salvage.may_have_lost_more = true;
      ++salvage.lost;
      return;
    }
    lines = at_name;
    ++salvage.lost;
    do {
      lines.take();
    } while (!lines.at_end() && !starts.is_start(lines.peek(), fault.line.value_or(0)));
  }
}

}  // namespace proflens
