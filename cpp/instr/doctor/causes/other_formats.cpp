#include <algorithm>
#include <cctype>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "input/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/formats/text/lines.hpp"
#include "instr/formats/text/reader.hpp"
#include "instr/formats/text/syntax.hpp"

namespace proflens::causes {
namespace {

using namespace std::string_view_literals;

struct Neighbour {
  std::string_view magic;
  OtherFileReason reason;
  /// The format's variant, or what the file is.
  std::string_view what;
  std::string_view reader;
};

constexpr std::string_view kPerf = "a recording of Linux perf";
constexpr std::string_view kPerfReader =
    "`perf report`, or make a sample profile of it with llvm-profgen";

constexpr Neighbour kNeighbours[] = {
    {"\x81rforpm\xff", OtherFileReason::HeapProfile, "raw"},
    {"---\nHeapProfileRecords", OtherFileReason::HeapProfile, "YAML"},
    {"\xff\xe5\xd0\xb1\xf4\xc9\x94\xa8\x53", OtherFileReason::SampleProfile, "binary"},
    {"\x84\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53", OtherFileReason::SampleProfile, "extbinary"},
    {"\x82\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53", OtherFileReason::SampleProfile, "compact"},
    {"adcg", OtherFileReason::GcovCounts},
    {"gcda", OtherFileReason::GcovCounts},
    {"oncg", OtherFileReason::GcovNotes},
    {"gcno", OtherFileReason::GcovNotes},
    {"CTXP", OtherFileReason::OtherProfile, "a contextual profile", "llvm-ctxprof-util"},
    {"llvmcovm", OtherFileReason::OtherProfile, "a coverage mapping for tests", "llvm-cov"},
    {"PERFILE2", OtherFileReason::OtherProfile, kPerf, kPerfReader},
    {"2ELIFREP", OtherFileReason::OtherProfile, kPerf, kPerfReader},
    {"PERFFILE", OtherFileReason::OtherProfile, kPerf, kPerfReader},
    {"gmon\1\0"sv, OtherFileReason::OtherProfile, "a gmon.out file from `-pg`", "gprof"},
    {"TN:", OtherFileReason::OtherProfile, "an lcov coverage report", "genhtml"},
    {"SF:", OtherFileReason::OtherProfile, "an lcov coverage report", "genhtml"},
    {"\x7f\x45LF", OtherFileReason::Program, "an ELF file"},
    {"\xcf\xfa\xed\xfe", OtherFileReason::Program, "a Mach-O file"},
    {"\xce\xfa\xed\xfe", OtherFileReason::Program, "a Mach-O file"},
    {"\xca\xfe\xba\xbe", OtherFileReason::Program, "a universal Mach-O file or a Java class"},
    {"MZ\x90\0"sv, OtherFileReason::Program, "a Windows program"},
    {"MZx\0"sv, OtherFileReason::Program, "a Windows program"},
    {"\x64\x86", OtherFileReason::Program, "a COFF object"},
    {"\x64\xaa", OtherFileReason::Program, "a COFF object"},
    {"\x4c\x01", OtherFileReason::Program, "a COFF object"},
    {"\0asm"sv, OtherFileReason::Program, "a WebAssembly module"},
    {"BC\xc0\xde", OtherFileReason::Program, "LLVM bitcode"},
    {"!<arch>\n", OtherFileReason::Program, "a static library"},
    {"version https://git-lfs", OtherFileReason::LfsPointer},
};

/// The text from after `opening` to before `closing`, or nothing.
std::string_view between(std::string_view text, std::string_view opening, char closing) {
  const size_t start = text.find(opening);
  if (start == text.npos) return {};
  text.remove_prefix(start + opening.size());
  return text::trimmed(text.substr(0, text.find(closing)));
}

Diagnostic describe_gcov(Diagnostic found, Bytes content) {
  // GCC's AutoFDO files borrow the magic number, and differ in their first tag.
  constexpr uint32_t kAutoFdoTag = 0xaa000000;
  if (content.size() >= 16 && load<uint32_t>(&content[12]) == kAutoFdoTag) {
    return about_file(OtherFileReason::SampleProfile, content, 16).with("format", "GCC");
  }
  std::string version(as_text(slice(content, clipped({4, 4}, content.size()))));
  if (content[0] != 'g') std::ranges::reverse(version);
  const auto is_printable = [](unsigned char c) { return std::isprint(c) != 0; };
  if (version.size() < 4 || !std::ranges::all_of(version, is_printable)) return found;
  return std::move(found).with("gcov_version", version);
}

Diagnostic describe(const Neighbour& kind, Bytes content) {
  const std::string_view text = as_text(content);
  Diagnostic found = about_file(kind.reason, content, kind.magic.size());
  switch (kind.reason) {
    case OtherFileReason::GcovCounts:
    case OtherFileReason::GcovNotes: return describe_gcov(std::move(found), content);
    case OtherFileReason::HeapProfile:
      if (kind.what == "raw" && content.size() >= kPreambleBytes) {
        return std::move(found)
            .with("format", kind.what)
            .with("memprof_version", load<uint64_t>(&content[8]));
      }
      return std::move(found).with("format", kind.what);
    case OtherFileReason::SampleProfile: return std::move(found).with("format", kind.what);
    case OtherFileReason::Program:
      for (const std::string_view section : {"__llvm_prf_cnts", ".lprfc"}) {
        if (text.contains(section))
          return std::move(found).with("what", kind.what).with("profile_section", section);
      }
      return std::move(found).with("what", kind.what).with("missing_section", "__llvm_prf_cnts");
    case OtherFileReason::LfsPointer:
      if (const auto size =
              text::parse_number(between(text, "\nsize ", '\n'), text::Base::Decimal)) {
        return std::move(found).with("size", *size);
      }
      return found;
    default: return std::move(found).with("what", kind.what).with("reader", kind.reader);
  }
}

bool is_number(std::string_view text) {
  return text::parse_number(text, text::Base::Any).has_value();
}

/// A function of a sample profile begins with "name:total:head".
bool is_sample_heading(std::string_view line) {
  for (int numbers = 0; numbers < 2; ++numbers) {
    const size_t colon = line.rfind(':');
    if (colon == line.npos || colon == 0 || !is_number(line.substr(colon + 1))) return false;
    line = line.substr(0, colon);
  }
  return !line.contains(' ') || line.starts_with('[');
}

/// Even a badly damaged profile has a header line, a tool's comment, or a number under a name.
bool resembles_text_profile(Bytes content) {
  constexpr int kLinesTried = 8;
  if (text::has_marks_of_profile(content)) return true;
  text::Lines lines(content);
  const text::Line first = lines.take();
  if (first.text.starts_with(':')) return true;
  // A tool's file that was cut within its first comment.
  const std::string_view rest = text::trimmed(as_text(slice_from(content, first.range.end())));
  if (!rest.empty() && text::kHashComment.starts_with(rest)) return true;
  if (is_number(first.text)) return false;
  for (int seen = 1; seen < kLinesTried && !lines.at_end(); ++seen) {
    if (is_number(lines.take().text)) return true;
  }
  return false;
}

Verdict text_neighbour(Bytes content) {
  constexpr uint64_t kSampled = 1 << 16;
  const Bytes start = slice(content, clipped({0, kSampled}, content.size()));
  const text::Line first = text::Lines(start).peek();
  if (is_sample_heading(first.text)) {
    return Diagnosis{Diagnostic(OtherFileReason::SampleProfile)
                         .at(Section::Header, first.range)
                         .with("format", "text")};
  }
  if (!first.text.starts_with('<')) return std::nullopt;
  std::string lower(as_text(start));
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const bool is_html =
      lower.contains("<html") || lower.contains("<!doctype html") || lower.contains("<title>");
  if (!is_html && !first.text.starts_with("<?xml")) return std::nullopt;
  Diagnostic page = Diagnostic(OtherFileReason::WebPage)
                        .at(Section::Header, first.range)
                        .with("markup", is_html ? "HTML" : "XML");
  const std::string_view title = between(lower, "<title>", '<');
  if (title.empty()) return Diagnosis{std::move(page)};
  return Diagnosis{std::move(page).with_private(
      "title", excerpt(as_text(start).substr(title.data() - lower.data(), title.size())))};
}

}  // namespace

bool begins_with_text_record(const Reading& reading) {
  if (reading.info.format != Format::Text) return false;
  text::Lines lines(reading.content);
  lines.take();
  return is_number(lines.peek().text) &&
         lines.peek().text.size() <= std::string_view("18446744073709551615").size();
}

Verdict other_format(const Reading& reading) {
  if (reading.info.signature || begins_with_text_record(reading)) return std::nullopt;
  const std::string_view text = as_text(reading.content);
  const bool is_text = reading.info.format == Format::Text;
  for (const Neighbour& kind : kNeighbours) {
    if (text.starts_with(kind.magic)) return Diagnosis{describe(kind, reading.content)};
  }
  // pprof has no magic number, but its first field is a sample type, and it spells out its units.
  if (text.starts_with('\n') && !is_text &&
      (text.contains("\x0bnanoseconds") || text.contains("\5count"))) {
    return Diagnosis{describe(
        {"\n", OtherFileReason::OtherProfile, "probably a pprof profile", "`go tool pprof`"},
        reading.content)};
  }
  return is_text ? text_neighbour(reading.content) : std::nullopt;
}

Verdict other_text(const Reading& reading) {
  if (reading.info.format != Format::Text || !reading.fault) return std::nullopt;
  if (resembles_text_profile(reading.content)) return std::nullopt;
  const text::Line first = text::Lines(reading.content).peek();
  constexpr size_t kQuoted = 80;
  return Diagnosis{Diagnostic(OtherFileReason::OtherText)
                       .at(Section::Header, first.range)
                       .with_private("text", std::string(first.text.substr(0, kQuoted)))};
}

}  // namespace proflens::causes
