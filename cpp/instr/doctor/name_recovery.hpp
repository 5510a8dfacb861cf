#pragma once

#include <cstdint>

#include "base/names/name_table.hpp"
#include "instr/formats/raw/part.hpp"

namespace proflens {

/// Whether some bytes begin, and whether they end, with a block of names.
struct NameBounds {
  bool at_start;
  bool at_end;
};

/// Adds every name that can still be got out of a cut or damaged names section. Some may be
/// garbled, which does no harm: a record takes only the name with its MD5.
NameBounds recover_names(Bytes section, NameTable& names);
/// For one of many sections: what it inflates is taken from the budget.
NameBounds recover_names(Bytes section, NameTable& names, uint64_t& budget);

/// Whether the part's names begin at this offset, wherever its header puts them.
bool names_begin_at(const raw::Part& part, uint64_t offset);

/// Whether whole blocks from this offset on have just the size that the header gives the names.
bool names_fill_section_at(const raw::Part& part, uint64_t offset);

/// The first offset after the header at which they do.
std::optional<uint64_t> find_names(const raw::Part& part);

/// The size of the whole blocks of names that follow each other from this offset on.
uint64_t size_of_name_blocks(Bytes file, uint64_t offset);

}  // namespace proflens
