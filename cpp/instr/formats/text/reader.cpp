#include "instr/formats/text/reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "base/diagnostics/wording.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/formats/text/syntax.hpp"

namespace proflens::text {

struct Reader::NumberField {
  std::string_view name;
  Base base = Base::Decimal;
  uint64_t largest = UINT64_MAX;
  Reason reason = InstrReason::FieldNotInteger;
};

namespace {

std::string known_header_lines() {
  std::vector<std::string> lines;
  for (const HeaderLine& known : kHeaderLines) lines.emplace_back(known.line);
  return listed(lines);
}

/// Zeros that begin in a comment or a name would swallow the lines under them unseen.
Result<> check_no_zeros(std::string_view text) {
  const size_t first = text.find('\0');
  if (first == text.npos) return {};
  const size_t end = std::min(text.find_first_not_of('\0', first), text.size());
  return fail(Diagnostic(InstrReason::ZeroByteInText)
                  .at(Section::Records, {first, end - first})
                  .at_line(1 + std::ranges::count(text.substr(0, first), '\n')));
}

}  // namespace

const HeaderLine* find_header_line(std::string_view text) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  const auto found = std::ranges::find_if(kHeaderLines, [&](const HeaderLine& known) {
    return std::ranges::equal(text, known.line, {}, lower, lower);
  });
  return found == std::end(kHeaderLines) ? nullptr : found;
}

bool has_marks_of_profile(Bytes file) {
  if (find_header_line(Lines(file).peek().text) != nullptr) return true;
  const std::string_view text = as_text(file);
  const size_t comment = text.find(kHashComment);
  return comment != text.npos && comment > 0 &&
         std::string_view("\r\n").contains(text[comment - 1]);
}

Diagnostic Reader::fault_at(Reason reason, const Line& line) const {
  return Diagnostic(reason)
      .at(section_, line.range)
      .at_line(line.number)
      .in_function(function_name_)
      .with_private("text", excerpt(line.text));
}

Result<Line> Reader::take_line(std::string_view field, uint64_t lines_needed) {
  if (!lines_.at_end()) return lines_.take();
  // A line takes a character, and all but the last a line feed.
  return fail(Diagnostic(InstrReason::TextTruncated)
                  .at(section_, {lines_.file_size(), 0})
                  .at_line(lines_.last_number())
                  .in_function(function_name_)
                  .with("field", field)
                  .with("missing", 2 * lines_needed - 1));
}

Result<uint64_t> Reader::number_in(const Line& line, std::string_view text,
                                   const NumberField& field) {
  const auto number = parse_number(text, field.base);
  if (number && *number <= field.largest) return *number;
  if (field.reason != InstrReason::FieldNotInteger) return fail(fault_at(field.reason, line));
  return fail(
      fault_at(field.reason, line).with("field", field.name).with("bound", Count{field.largest}));
}

Result<uint64_t> Reader::take_number(const NumberField& field, uint64_t lines_needed) {
  const Line line = TRY(take_line(field.name, lines_needed));
  return number_in(line, line.text, field);
}

Result<> Reader::read_header() {
  while (lines_.peek().text.starts_with(':')) {
    const Line line = lines_.take();
    const HeaderLine* const known = find_header_line(line.text);
    if (known == nullptr) {
      return fail(
          fault_at(InstrReason::UnknownHeaderLine, line).with("known", known_header_lines()));
    }
    profile_.flags = (profile_.flags | known->sets) & ~known->clears;
    if (known->sets == flags::kTemporal) TRY(read_traces());
  }
  section_ = Section::Records;
  return {};
}

Result<> Reader::read_traces() {
  const uint64_t count = TRY(take_number({"number of traces", Base::Any, UINT32_MAX}, 2));
  profile_.trace_stream_size = TRY(take_number({"trace stream size", Base::Any}));
  for (uint64_t i = 0; i < count; ++i) {
    TemporalTrace trace{.weight = TRY(take_number({"trace weight", Base::Any}, 2 * (count - i)))};
    const Line names = TRY(take_line("functions of a trace"));
    for (const auto piece : std::views::split(names.text, ',')) {
      const std::string_view name = trimmed(std::string_view(piece.begin(), piece.end()));
      if (!name.empty()) trace.name_refs.push_back(profile_.names.ref(profile_.names.intern(name)));
    }
    profile_.traces.push_back(std::move(trace));
  }
  return {};
}

Result<> Reader::read_record() {
  const Line name = lines_.take();
  if (find_header_line(name.text) != nullptr) {
    function_name_ = {};
    return fail(fault_at(InstrReason::LateHeaderLine, name));
  }
  function_name_ = name.text;
  const uint64_t hash =
      TRY(take_number({"function hash", Base::Any, UINT64_MAX, InstrReason::HashNotInteger}, 3));
  const Line count_line = lines_.peek();
  const uint64_t count = TRY(take_number(
      {"number of counters", Base::Decimal, UINT32_MAX, InstrReason::CounterNumberNotInteger}, 2));
  if (count == 0) return fail(fault_at(InstrReason::ZeroCounters, count_line));
  for (uint64_t i = 0; i < count; ++i) {
    profile_.counters.push_back(TRY(take_number(
        {"last counter", Base::Decimal, UINT64_MAX, InstrReason::CountNotInteger}, count - i)));
  }
  Function& function =
      profile_.add_function(profile_.names.intern(name.text), hash, static_cast<uint32_t>(count));
  TRY(read_bitmap(function));
  return read_values(function);
}

Result<> Reader::read_bitmap(Function& function) {
  // Swift's names begin with a dollar sign too, but never with a digit after it.
  const std::string_view next = lines_.peek().text;
  const std::string_view digits = next.starts_with('$') ? trimmed(next.substr(1)) : "";
  if (digits.empty() || std::isdigit(static_cast<unsigned char>(digits[0])) == 0) return {};
  const uint64_t size =
      TRY(number_in(lines_.take(), digits, {"number of bitmap bytes", Base::Any, UINT32_MAX}));
  std::vector<uint8_t> bitmap;
  // Not reserved, since the size is only declared.
  while (bitmap.size() < size) {
    bitmap.push_back(static_cast<uint8_t>(
        TRY(take_number({"bitmap byte", Base::Any, UINT8_MAX}, size - bitmap.size()))));
  }
  profile_.set_bitmap(function, bitmap);
  return {};
}

Result<> Reader::read_values(Function& function) {
  const auto kinds = parse_number(lines_.peek().text);
  if (!kinds) return {};
  const Line kinds_line = lines_.take();
  if (*kinds == 0 || *kinds > kValueKinds.size()) {
    return fail(
        fault_at(InstrReason::TextValueKindCount, kinds_line).beyond(*kinds, kValueKinds.size()));
  }

  struct Seen {
    ValueKind kind;
    uint32_t site;
    ValueCount value;
  };
  std::vector<Seen> values;
  SiteCounts site_counts{};
  std::array<bool, kValueKinds.size()> has_kind{};
  for (uint64_t i = 0; i < *kinds; ++i) {
    const Line kind_line = lines_.peek();
    const uint64_t number = TRY(take_number({"value kind"}, 2));
    if (number >= kValueKinds.size()) {
      return fail(
          fault_at(InstrReason::InvalidValueKind, kind_line).beyond(number, kValueKinds.back()));
    }
    const auto kind = static_cast<ValueKind>(number);
    if (std::exchange(has_kind[kind], true)) {
      return fail(fault_at(InstrReason::RepeatedValueKind, kind_line).with("value", number));
    }
    const uint64_t sites = TRY(take_number({"number of value sites", Base::Decimal, UINT32_MAX}));
    site_counts[kind] = static_cast<uint32_t>(sites);
    for (uint32_t site = 0; site < sites; ++site) {
      const uint64_t size =
          TRY(take_number({"number of values at a site", Base::Decimal, UINT32_MAX}, sites - site));
      for (uint64_t j = 0; j < size; ++j) values.push_back({kind, site, TRY(read_value(kind))});
    }
  }
  profile_.set_sites(function, site_counts);
  for (const Seen& seen : values) profile_.add_value(function, seen.kind, seen.site, seen.value);
  return {};
}

Result<ValueCount> Reader::read_value(ValueKind kind) {
  const Line line = TRY(take_line("last value of a site"));
  const size_t colon = line.text.rfind(':');
  if (colon == std::string_view::npos) return fail(fault_at(InstrReason::ValueWithoutCount, line));
  const std::string_view target = trimmed(line.text.substr(0, colon));
  const uint64_t count =
      TRY(number_in(line, trimmed(line.text.substr(colon + 1)), {"count of a value"}));
  if (!has_named_values(kind)) return ValueCount{TRY(number_in(line, target, {"size"})), count};
  if (target == kExternalSymbol) return ValueCount{0, count};
  if (target.empty()) return fail(fault_at(InstrReason::EmptyFunctionName, line));
  const NameId name = profile_.names.intern(target);
  if (kind == VTable) profile_.vtable_names.push_back(name);
  return ValueCount{profile_.names.ref(name), count};
}

namespace {

/// An end that a person may give a file, but no tool does.
std::optional<Reason> sign_of_cut(std::string_view text) {
  const std::string_view content = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  const std::string_view last_line = content.substr(content.find_last_of("\r\n") + 1);
  if (last_line.empty()) return std::nullopt;
  if (kBitmapComment.starts_with(last_line) || kValueKindsComment.starts_with(last_line))
    return InstrReason::EndsInHeading;
  return content.size() == text.size() ? std::optional(InstrReason::LastLineUnfinished)
                                       : std::nullopt;
}

}  // namespace

Result<> read(Bytes file, Profile& profile, Findings& findings) {
  const std::string_view text = as_text(file);
  TRY(check_no_zeros(text));
  Reader reader(file, profile);
  TRY(reader.read_header());
  while (!reader.lines().at_end()) TRY(reader.read_record());
  if (const auto cut = sign_of_cut(text); cut && text.contains(kHashComment))
    findings.add(Diagnostic(*cut).at(Section::Records, {text.size(), 0}));
  return {};
}

}  // namespace proflens::text
