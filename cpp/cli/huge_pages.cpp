#include "cli/huge_pages.hpp"

#ifdef __linux__

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

void proflens::cli::prefer_huge_pages(void* block, size_t size) {
  constexpr size_t kHugePage = size_t{2} << 20;
  constexpr size_t kPage = 4096;
  if (size < kHugePage) return;
  // From the page that malloc began on, so that its mapping is not split in two.
  const size_t lead = reinterpret_cast<uintptr_t>(block) % kPage;
  madvise(static_cast<char*>(block) - lead, lead + size, MADV_HUGEPAGE);
}

// The core's columns are plain vectors, and the core makes no system call of its own.
void* operator new(size_t size) {
  void* block = nullptr;
  while ((block = std::malloc(std::max<size_t>(size, 1))) == nullptr) {
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) throw std::bad_alloc();
    handler();
  }
  proflens::cli::prefer_huge_pages(block, size);
  return block;
}

void* operator new(size_t size, const std::nothrow_t&) noexcept {
  return std::malloc(std::max<size_t>(size, 1));
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t) noexcept { std::free(block); }

#else

void proflens::cli::prefer_huge_pages(void*, size_t) {}

#endif
