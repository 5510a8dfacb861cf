#pragma once

#include <optional>
#include <string_view>

#include "base/bytes/bytes.hpp"

// Each finds the bytes that show a file to be of its type, where those are not simply its first.
namespace proflens::marks {

using Mark = std::optional<ByteRange>;
using Finder = Mark (*)(Bytes content);

Mark at(uint64_t offset, std::string_view magic, Bytes content);

Mark text_profile(Bytes content);
Mark tar(Bytes content);
Mark universal_mach_o(Bytes content);
Mark big_coff(Bytes content);
Mark bzip2(Bytes content);
Mark heap_profile(Bytes content);
Mark binary_sample_profile(Bytes content);
Mark gcc_sample_profile(Bytes content);
Mark pprof(Bytes content);
Mark text_sample_profile(Bytes content);
Mark utf16_sample_profile(Bytes content);
Mark heap_yaml(Bytes content);
Mark html(Bytes content);
Mark xml(Bytes content);

/// Whether the start of a text sample profile has a line of samples, as a log with times does not.
bool has_sample_line(Bytes content);

/// The start of a page, in which its tags can be looked for.
std::string start_in_lower_case(Bytes content);

}  // namespace proflens::marks
