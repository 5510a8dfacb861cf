#include "instr/doctor/diagnosis.hpp"

#include "instr/doctor/causes/causes.hpp"
#include "instr/formats/raw/layout.hpp"

namespace proflens {

bool has_suspicious_end(const FileInfo& info, uint64_t size) {
  // Readers skip zeros after a profile, but only continuous mode leaves any, up to a page's end.
  if (info.parts.empty() || info.parts.back().range.end() == size) return false;
  return size % raw::kSmallestPage != 0 || info.parts.back().functions == 0;
}

std::optional<Diagnosis> diagnose(const Reading& reading) {
  using namespace causes;
  if (reading.fault && (reading.fault->code() == Code::LimitExceeded ||
                        reading.fault->code() == Code::OutOfMemory)) {
    return std::nullopt;
  }
  // The surest first: a converted file has every other symptom.
  for (const auto cause :
       {all_zeros, wrapper,

        text_decoder, utf16_redirect, zeros_removed, carriage_returns_added, wrong_version_word,
        wrong_size_field, second_header, buffer_filler, stray_bytes, lines_around_text,
        mixed_compilers, inserted_pages, inserted_bytes, carriage_returns_removed, zeroed_range,
        line_feeds_replaced, other_text}) {
    if (auto diagnosis = cause(reading)) return diagnosis;
  }
  return std::nullopt;
}

}  // namespace proflens
