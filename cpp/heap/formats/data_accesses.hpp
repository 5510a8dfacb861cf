#pragma once

#include <string>

#include "heap/model/profile.hpp"
#include "input/decoder.hpp"

namespace proflens::heap {

/// A fault is left in the decoder.
DataAccesses read_data_accesses(Decoder& in);

void append_data_accesses(const DataAccesses& data, std::string& bytes);

}  // namespace proflens::heap
