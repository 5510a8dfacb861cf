#include "instr/formats/name_cache.hpp"

#include <utility>

namespace proflens {
namespace {

constexpr uint64_t kMostBytes = uint64_t{256} << 20;

uint64_t rough_size_of(const NameCache::Entry& entry) {
  constexpr uint64_t kForEachEntry = 8192;
  constexpr uint64_t kForEachName = 48;
  uint64_t bytes = kForEachEntry + entry.bytes.size();
  for (NameId id = 0; id < entry.names.size(); ++id)
    bytes += kForEachName + entry.names.text(id).size();
  return bytes;
}

}  // namespace

std::shared_ptr<const NameCache::Entry> NameCache::find(std::string_view bytes) const {
  const std::scoped_lock looking(lock_);
  const auto found = entries_.find(bytes);
  return found == entries_.end() ? nullptr : found->second;
}

void NameCache::insert(std::shared_ptr<const Entry> entry) {
  const uint64_t bytes = rough_size_of(*entry);
  const std::scoped_lock changing(lock_);
  if (entries_.contains(entry->bytes)) return;
  if (bytes_ + bytes > kMostBytes) {
    entries_.clear();
    bytes_ = 0;
  }
  bytes_ += bytes;
  const std::string_view key = entry->bytes;
  entries_.emplace(key, std::move(entry));
}

}  // namespace proflens
