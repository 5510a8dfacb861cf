#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

namespace proflens {

/// Copies of strings that stay where they are until the arena goes.
class Arena {
 public:
  Arena() = default;
  Arena(Arena&&) = default;
  Arena& operator=(Arena&&) = default;

  /// Another arena, for as long as which the strings of this one stay too.
  Arena share() const {
    Arena other;
    other.blocks_ = blocks_;
    return other;
  }

  std::string_view copy(std::string_view text) {
    if (text.size() > free_) [[unlikely]] {
      block_size_ = std::min(2 * block_size_, kLargestBlock);
      free_ = std::max(text.size(), block_size_);
      next_ = blocks_.emplace_back(std::make_unique_for_overwrite<char[]>(free_)).get();
    }
    const std::string_view kept(next_, text.size());
    next_ = std::ranges::copy(text, next_).out;
    free_ -= text.size();
    return kept;
  }

 private:
  static constexpr size_t kLargestBlock = size_t{8} << 20;

  std::vector<std::shared_ptr<char[]>> blocks_;
  size_t block_size_ = 2048;
  char* next_ = nullptr;
  size_t free_ = 0;
};

}  // namespace proflens
