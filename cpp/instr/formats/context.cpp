#include "instr/formats/context.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/formats/compatibility.hpp"
#include "instr/model/flags.hpp"

namespace proflens {
namespace {

Diagnostic unknown_flag(uint64_t mask, uint64_t offset) {
  std::vector<std::string> bits;
  for (uint64_t rest = mask; rest != 0; rest &= rest - 1) {
    bits.push_back(std::to_string(std::countr_zero(rest)));
  }
  return Diagnostic(InstrReason::UnknownFlag)
      .at(Section::Header, {offset, 8})
      .with("mask", Hex{mask})
      .with("bits", std::move(bits))
      .with("newest_release", newest_release().llvm);
}

}  // namespace

Result<VersionWord> read_version_word(Bytes file, uint64_t start, const Signature& signature,
                                      bool (*is_supported)(uint32_t), ReadContext& context) {
  const uint64_t offset = start + 8;
  const auto word = load<uint64_t>(slice(file, {offset, 8}).data(), signature.order);
  const auto version = static_cast<uint32_t>(word);

  std::vector<uint32_t>& seen = context.info.versions;
  if (std::ranges::find(seen, version) == seen.end()) {
    seen.push_back(version);
    if (context.consumer != nullptr) {
      auto mismatch = judge_version(signature.format, version, offset, *context.consumer,
                                    is_supported(version));
      if (mismatch) context.findings.add(*std::move(mismatch));
    }
  }
  if (!is_supported(version)) return fail(unsupported_version(signature.format, version, offset));
  if (const uint64_t unknown = word & flags::kAll & ~flags::kKnown; unknown != 0) {
    context.findings.add(unknown_flag(unknown, offset));
  }
  return VersionWord{version, word & flags::kKnown};
}

}  // namespace proflens
