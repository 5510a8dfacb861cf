#pragma once

#include <map>
#include <string>

#include "program/extent.hpp"
#include "program/program.hpp"

// In WebAssembly the counters and the names are not sections, but segments of the data section.
namespace proflens::program {

/// By the index of the segment.
using SegmentNames = std::map<uint64_t, std::string>;

/// Takes a length, and so many bytes, off the front of `rest`.
Result<ByteRange> take_sized(Extent file, ByteRange& rest);

/// Lists the named segments as sections. If none is named, the function names are known by their
/// form.
Result<> add_segments(Extent file, ByteRange data, const SegmentNames& names, Image& image);

}  // namespace proflens::program
