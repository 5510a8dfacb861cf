#include "cli/huge_pages.hpp"

#ifdef __linux__

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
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

namespace {

constexpr size_t kMediumBlock = 64 << 10;

/// Blocks below a huge page's size come from the heap, which then grows by whole huge pages.
void prefer_huge_pages_for_heap() {
#ifdef __GLIBC__
  constexpr int kStep = 8 << 20;
  static const bool is_tuned =
      mallopt(M_TOP_PAD, kStep) != 0 && mallopt(M_MMAP_THRESHOLD, kStep / 2) != 0;
  static std::atomic<char*> advised = static_cast<char*>(sbrk(0));
  char* const end = static_cast<char*>(sbrk(0));
  char* const start = advised.exchange(end);
  if (is_tuned && end > start) proflens::cli::prefer_huge_pages(start, end - start);
#endif
}

void* try_allocate(size_t size, size_t alignment) {
  if (alignment <= alignof(std::max_align_t)) return std::malloc(size);
  void* block = nullptr;
  return posix_memalign(&block, alignment, size) == 0 ? block : nullptr;
}

void* allocate(size_t size, size_t alignment) {
  void* block = nullptr;
  while ((block = try_allocate(std::max<size_t>(size, 1), alignment)) == nullptr) {
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) throw std::bad_alloc();
    handler();
  }
  proflens::cli::prefer_huge_pages(block, size);
  if (size >= kMediumBlock) prefer_huge_pages_for_heap();
  return block;
}

}  // namespace

// The core's columns are plain vectors, and the core makes no system call of its own.
void* operator new(size_t size) { return allocate(size, 1); }

// Memory resources, which hold the regions of coverage, take their blocks by this one.
void* operator new(size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<size_t>(alignment));
}

void* operator new(size_t size, const std::nothrow_t&) noexcept {
  return std::malloc(std::max<size_t>(size, 1));
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t) noexcept { std::free(block); }
void operator delete(void* block, size_t, std::align_val_t) noexcept { std::free(block); }

#else

void proflens::cli::prefer_huge_pages(void*, size_t) {}

#endif
