#pragma once

#include <cstddef>

namespace proflens::cli {

/// Asks Linux to back a large block with huge pages. Taking page faults and TLB misses 4 KiB at a
/// time is otherwise a third of a large merge. Elsewhere it does nothing.
void prefer_huge_pages(void* block, size_t size);

}  // namespace proflens::cli
