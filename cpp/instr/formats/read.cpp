#include "instr/formats/read.hpp"

#include <algorithm>
#include <utility>

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/limits.hpp"
#include "base/text_lines.hpp"
#include "instr/formats/indexed/reader.hpp"
#include "instr/formats/raw/reader.hpp"
#include "instr/formats/text/reader.hpp"

namespace proflens {

Result<> read_profile(Bytes content, ReadContext& context, Profile& profile) {
  if (content.empty()) return fail(Diagnostic(FileReason::EmptyFile).at(Section::Header, {0, 0}));
  if (const auto signature = signature_of(content)) {
    context.info.format = signature->format;
    context.info.signature = signature;
    return signature->format == Format::Raw ? raw::read(content, *signature, context, profile)
                                            : indexed::read(content, *signature, context, profile);
  }
  if (std::ranges::any_of(kSignatures,
                          [&](auto& known) { return may_start_with(content, known); })) {
    return fail(truncated(content, Section::Header, kPreambleBytes));
  }
  const Bytes before_zeros = content.first(std::min(as_text(content).find('\0'), content.size()));
  if (text::looks_like_text(content) ||
      (text::looks_like_text(before_zeros) && text::has_marks_of_profile(before_zeros))) {
    context.info.format = Format::Text;
    return text::read(content, profile, context.findings);
  }
  const ByteRange magic{0, std::min<uint64_t>(content.size(), 8)};
  return fail(Diagnostic(FileReason::UnknownMagic)
                  .at(Section::Header, magic)
                  .with_private("first_bytes", to_hex(slice(content, magic), " ")));
}

}  // namespace proflens
