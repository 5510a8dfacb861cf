#pragma once

#include <optional>

#include "instr/doctor/diagnosis.hpp"
#include "instr/model/section.hpp"

// Each of these tests one hypothesis about a file that did not read cleanly.
namespace proflens::causes {

using Verdict = std::optional<Diagnosis>;

// zeros.cpp
Verdict all_zeros(const Reading& reading);
Verdict zeroed_range(const Reading& reading);
/// A cut file can end in counters of 0 or in sectors that were never stored. This is where its
/// last zeros begin if they look like the second, and otherwise its size.
uint64_t trusted_end(Bytes cut_file);
// wrappers.cpp
Verdict wrapper(const Reading& reading);
// other_text.cpp
Verdict other_text(const Reading& reading);
/// A function may have any name, but only in a text profile does a hash follow it.
bool begins_with_text_record(const Reading& reading);
// decoders.cpp
Verdict text_decoder(const Reading& reading);
Verdict utf16_redirect(const Reading& reading);
Verdict zeros_removed(const Reading& reading);
// line_endings.cpp
Verdict carriage_returns_added(const Reading& reading);
Verdict carriage_returns_removed(const Reading& reading);
Verdict line_feeds_replaced(const Reading& reading);
// concurrent_writers.cpp
Verdict second_header(const Reading& reading);
Verdict inserted_pages(const Reading& reading);
/// Whether these bytes are the end of another run of the program that wrote `part`.
bool is_headless_run(Bytes bytes, const raw::Part& part);
// stray_bytes.cpp
Verdict stray_bytes(const Reading& reading);
Verdict inserted_bytes(const Reading& reading);
Verdict lines_around_text(const Reading& reading);
Verdict buffer_filler(const Reading& reading);
/// The content without whatever stands around its profiles.
std::string profiles_in(Bytes content);
// header_fields.cpp
Verdict wrong_version_word(const Reading& reading);
Verdict wrong_size_field(const Reading& reading);
// mixed_compilers.cpp
Verdict mixed_compilers(const Reading& reading);

/// A diagnostic about what the file is, which its first bytes show.
inline Diagnostic about_file(Reason reason, Bytes content, uint64_t telling_bytes) {
  return Diagnostic(reason).at(Section::Header, clipped({0, telling_bytes}, content.size()));
}

/// For a cause that one damaged field could imitate.
inline Diagnostic probable_if(bool is_in_doubt, Diagnostic cause) {
  return is_in_doubt ? std::move(cause).with("certainty", "probably") : std::move(cause);
}

inline uint64_t occurrences(std::string_view text, std::string_view part) {
  uint64_t count = 0;
  for (size_t at = text.find(part); at != text.npos; at = text.find(part, at + part.size()))
    ++count;
  return count;
}

}  // namespace proflens::causes
