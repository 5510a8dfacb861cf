#include <algorithm>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "sample/formats/readers.hpp"
#include "sample/formats/section_reader.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

std::optional<Format> format_of(uint64_t encoding) {
  if (encoding == kBinaryEncoding) return Format::SampleBinary;
  if (encoding == kCompactEncoding) return Format::SampleCompact;
  if (encoding == kExtBinaryEncoding) return Format::SampleExtBinary;
  return std::nullopt;
}

/// The binary and the compact encoding have no table, so each section ends where its content does.
void read_section(Decoder& in, Section section, Layout& layout, const auto& read) {
  if (!in.is_sound()) return;
  const uint64_t start = in.offset();
  in.enter(section);
  read();
  layout.sections.push_back({std::to_underlying(section), 0, {start, in.offset() - start}});
}

/// Nothing marks the end of a binary file, but its summary says how many functions it has.
bool lacks_functions(const Profile& profile, const SectionReader& reader) {
  uint64_t callees = 0;
  if (reader.functions_read() >= profile.stored_summary->functions) return false;
  for (const Function& function : profile.functions)
    callees += std::ranges::count(function.entries, EntryKind::Callee, &Entry::kind);
  // One of LLVM's early releases counted inlined callees too.
  return callees != profile.stored_summary->functions || !reader.agrees_with_summary();
}

Result<> read_compact_functions(Bytes file, Decoder& in, SectionReader& reader, Layout& layout) {
  const uint64_t field = in.offset();
  const auto table = in.fixed<uint64_t>();
  if (table < in.offset()) in.out_of_range(field, "the place of the table of offsets");
  in.enter(Section::Functions);
  const uint64_t start = in.offset();
  in.take(table - start);
  TRY(in.outcome());

  Decoder functions(file, {start, table - start}, Section::Functions, SampleReason::Malformed);
  read_section(functions, Section::Functions, layout, [&] { reader.read_functions(functions, 0); });
  TRY(functions.outcome());
  read_section(in, Section::Offsets, layout, [&] { reader.check_offsets(in); });
  if (in.at_end()) return {};
  return fail(
      Diagnostic(SampleReason::TrailingBytes).at(Section::Offsets, {in.offset(), in.remaining()}));
}

}  // namespace

Result<> read_binary(Bytes file, Layout& layout, Profile& profile, Findings& findings) {
  Decoder in(file, {0, file.size()}, Section::Header, SampleReason::Malformed,
             Decoder::End::OfFile);
  const uint64_t encoding = in.number() & 0xff;
  TRY(in.outcome());
  layout.format = format_of(encoding);
  if (!layout.format) {
    return fail(Diagnostic(SampleReason::UnknownEncoding)
                    .at(Section::Header, {0, in.offset()})
                    .with("encoding", encoding));
  }
  const uint64_t field = in.offset();
  const uint64_t version = in.number(UINT32_MAX, "the version");
  TRY(in.outcome());
  layout.version = static_cast<uint32_t>(version);
  if (version < kVersion || version > kNewestVersion) {
    return fail(Diagnostic(SampleReason::UnknownVersion)
                    .at(Section::Header, {field, in.offset() - field})
                    .with("version", version)
                    .with("known", "103 and 104"));
  }
  if (layout.format == Format::SampleExtBinary)
    return read_extbinary(file, layout, profile, findings);

  const bool is_compact = layout.format == Format::SampleCompact;
  SectionReader reader(layout, profile);
  read_section(in, Section::Summary, layout, [&] { reader.read_summary(in); });
  read_section(in, Section::Names, layout,
               [&] { reader.read_names(in, is_compact ? kHashedFlag : 0); });
  if (is_compact) {
    TRY(read_compact_functions(file, in, reader, layout));
  } else {
    read_section(in, Section::Functions, layout, [&] { reader.read_functions(in, 0); });
  }
  TRY(in.outcome());
  if (!is_compact && lacks_functions(profile, reader))
    return fail(truncated(file, Section::Functions, file.size() + 1));
  reader.finish(findings);
  return {};
}

}  // namespace proflens::sample
