#include "instr/doctor/refusal.hpp"

#include <algorithm>
#include <cctype>
#include <string>

#include "base/diagnostics/wording.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/formats/compatibility.hpp"
#include "instr/formats/text/reader.hpp"

namespace proflens {
namespace {

/// Continues "because". Empty for none.
using Obstacle = std::string;

bool is_before(const Release& consumer, std::string_view llvm) {
  return &consumer < find_release(llvm);
}

Obstacle obstacle_in_raw(const Findings& findings, Bytes content) {
  for (const Diagnostic& found : findings.kept()) {
    const Reason reason = found.reason;
    if (reason == InstrReason::ZerosBeforeNames) return "its names begin with zero bytes";
    if (reason == InstrReason::ZerosBeforeRecords) return "its records begin late";
    if (reason == InstrReason::NextHeaderUnaligned)
      return "one of its profiles is not aligned to 8 bytes";
    if (reason == InstrReason::EarlyRelativePointers)
      return "it has the counter pointers of the next version";
    if (reason == InstrReason::ValueDataMissing) {
      // It takes a word of zeros for as many empty blocks as it needs.
      const Bytes next = slice(content, clipped({found.range->offset, 8}, content.size()));
      if (next.size() < 8 || !is_all_zeros(next)) return "its value data is missing";
    }
  }
  return "";
}

Obstacle obstacle_in_indexed(const Release& consumer, const Profile& profile) {
  struct MemProfConsumers {
    std::string_view first;
    /// The first release that no longer reads the version, if there is one.
    std::string_view end;
  };
  constexpr MemProfConsumers kByVersion[] = {{"15", "20"}, {"19", "20"}, {"19"}, {"19"}, {"21"}};
  if (!profile.memprof || profile.memprof->version >= std::size(kByVersion)) return "";
  const auto [first, end] = kByVersion[profile.memprof->version];
  if (!is_before(consumer, first) && (end.empty() || is_before(consumer, end))) return "";
  return "it does not read MemProf version " + std::to_string(profile.memprof->version);
}

/// LLVM trims no line, and ends one only at a line feed.
Obstacle obstacle_in_lines(const Release& consumer, std::string_view text) {
  if (std::ranges::any_of(text.substr(0, 8), [](unsigned char c) {
        return std::isprint(c) == 0 && std::isspace(c) == 0;
      })) {
    return "it begins with a byte order mark, or with other bytes that are not ASCII";
  }
  uint64_t number = 0;
  for (std::string_view line : split_lines(text)) {
    const auto place = [&] { return "line " + std::to_string(number); };
    ++number;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.starts_with('#') && !line.contains('\r')) continue;
    if (line.contains('\r')) return "its lines end in carriage returns alone";
    const std::string_view word = text::trimmed(line);
    const text::HeaderLine* const header = text::find_header_line(word);
    if (header != nullptr && is_before(consumer, header->since)) {
      return "it does not know the header line `" + std::string(header->line) + "`";
    }
    // A name with spaces around it is just another name to it.
    const bool is_name = header == nullptr && !word.empty() && !word.starts_with('#') &&
                         !text::parse_number(word.substr(word.rfind(':') + 1), text::Base::Any);
    if (word.size() < line.size() && !is_name) return place() + " has stray white space";
  }
  return "";
}

Obstacle obstacle_in_records(const Release& consumer, const Profile& profile) {
  constexpr uint32_t kLargestBitmap = 255;
  const bool knows_bitmaps = !is_before(consumer, "18");
  for (const Function& function : profile.functions) {
    const Extras& extras = profile.extras[function.extras];
    if (extras.bitmap_size > 0 && !knows_bitmaps) return "it does not know MC/DC bitmaps";
    if (extras.bitmap_size > kLargestBitmap) return "a bitmap has more than 255 bytes";
    if (extras.site_counts[VTable] > 0 && is_before(consumer, "19"))
      return "it does not know vtable sites";
    if (extras.site_counts[MemorySize] > 0 && is_before(consumer, "5"))
      return "it does not know memory operation sites";
    // After value data or a bitmap, it no longer looks for one.
    if (knows_bitmaps && &function != profile.functions.data() && (&function - 1)->extras == 0 &&
        profile.name_of(function).starts_with('$')) {
      return "it takes a name that begins with `$`, as Swift's do, for the size of a bitmap";
    }
  }
  return "";
}

Obstacle obstacle_in(const Release& consumer, const Examination& file, Bytes content) {
  if (file.info.gzipped) return "it does not unpack gzip";
  if (file.info.format == Format::Raw) return obstacle_in_raw(file.findings, content);
  if (file.info.format == Format::Indexed) return obstacle_in_indexed(consumer, *file.profile);
  const Obstacle in_lines = obstacle_in_lines(consumer, as_text(content));
  return in_lines.empty() ? obstacle_in_records(consumer, *file.profile) : in_lines;
}

}  // namespace

bool has_refused_layout(const Examination& file, Bytes content) {
  return file.profile && !obstacle_in_raw(file.findings, content).empty();
}

std::optional<Diagnostic> refusal_by(const Release& consumer, const Examination& file,
                                     Bytes content) {
  if (!file.profile || file.findings.reaches(Severity::Error)) return std::nullopt;
  const Obstacle obstacle = obstacle_in(consumer, file, content);
  if (obstacle.empty()) return std::nullopt;
  return offering_conversion(
      Diagnostic(InstrReason::ReaderRefuses).with("tool", consumer.llvm).with("obstacle", obstacle),
      consumer);
}

}  // namespace proflens
