#include "instr/formats/compatibility.hpp"

#include <utility>
#include "instr/catalogue/reasons.hpp"
#include "instr/model/section.hpp"

namespace proflens {
namespace {

Diagnostic about_version(Reason reason, uint32_t version, uint64_t offset) {
  return Diagnostic(reason).at(Section::Header, {offset, 8}).with("version", uint64_t{version});
}

Diagnostic with_if_known(Diagnostic diagnostic, std::string_view name, const std::string& text) {
  if (text.empty()) return diagnostic;
  return std::move(diagnostic).with(name, text);
}

}  // namespace

Diagnostic offering_conversion(Diagnostic refusal, const Release& consumer) {
  if (consumer.indexed < kOldestWrittenVersion) return refusal;
  return std::move(refusal).with("converts_for", consumer.llvm);
}

std::optional<Diagnostic> judge_version(Format format, uint32_t version, uint64_t offset,
                                        const Release& consumer, bool is_supported) {
  const uint32_t expected = version_of(consumer, format);
  if (format == Format::Raw ? version == expected : version <= expected) return std::nullopt;

  const Reason reason = format == Format::Indexed ? InstrReason::IndexedNewerThanTool
                        : version < expected      ? InstrReason::RawOlderThanTool
                                                  : InstrReason::RawNewerThanTool;
  Diagnostic mismatch = about_version(reason, version, offset)
                            .with("tool_reads", uint64_t{expected})
                            .with("tool", consumer.llvm)
                            .with("older", version < expected ? "file" : "tool");
  if (is_supported) mismatch = offering_conversion(std::move(mismatch), consumer);
  if (format == Format::Indexed) {
    const auto consumers = toolchains_reading(format, version);
    return with_if_known(std::move(mismatch), "readers",
                         consumers.empty() ? "" : consumers[0].releases);
  }
  const auto writers = releases_writing(format, version);
  mismatch = with_if_known(std::move(mismatch), "writers", llvm_range(writers));
  return with_if_known(std::move(mismatch), "rust_writers", rust_range(writers))
      .with("tool_peers", llvm_range(releases_writing(format, expected)));
}

Diagnostic unsupported_version(Format format, uint32_t version, uint64_t offset) {
  const Release& newest = newest_release();
  if (version > version_of(newest, format)) {
    return about_version(InstrReason::FutureVersion, version, offset)
        .with("format", name_of(format))
        .with("newest", uint64_t{version_of(newest, format)})
        .with("newest_release", newest.llvm);
  }
  const auto writers = releases_writing(format, version);
  return about_version(InstrReason::RetiredVersion, version, offset)
      .with("format", name_of(format))
      .with("origin", !writers.empty() ? "LLVM " + llvm_range(writers)
                      : version > 0    ? "a development build of LLVM"
                                       : "no release of LLVM");
}

}  // namespace proflens
