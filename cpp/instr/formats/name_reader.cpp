#include "instr/formats/name_reader.hpp"

#include <atomic>
#include <numeric>
#include <utility>

#include "base/diagnostics/limits.hpp"
#include "instr/catalogue/reasons.hpp"

namespace proflens {
namespace {

constexpr uint64_t kMostRememberedBytes = uint64_t{64} << 20;

/// Blocks that one thread unpacks at once: enough to be worth a turn, and few enough for the cache.
struct Row {
  static constexpr uint64_t kMostBlocks = 256;
  static constexpr uint64_t kFullBytes = 192 << 10;

  Cursor start;
  uint64_t first_number;
  uint64_t blocks = 0;
  uint64_t plain_size = 0;

  bool is_full() const { return blocks == kMostBlocks || plain_size >= kFullBytes; }
};

struct Rows {
  std::vector<Row> rows;
  /// What is wrong with the lengths of the block after them.
  Result<> ending;
};

Result<Rows> list_rows(Cursor cursor, Section section) {
  Rows listed;
  uint64_t plain_size = 0;
  cursor.skip_zeros();
  for (uint64_t number = 1; !cursor.at_end(); ++number) {
    const Cursor start = cursor;
    auto block = NameBlock::read(cursor, section, number);
    if (!block) {
      listed.ending = fail(std::move(block).error());
      break;
    }
    plain_size += block->plain_size;
    if (plain_size > limits::kInflatedNameBytes) {
      return fail(Diagnostic(InstrReason::NamesTooLarge)
                      .at(section, block->range)
                      .with("limit", limits::kInflatedNameBytes));
    }
    if (listed.rows.empty() || listed.rows.back().is_full()) listed.rows.push_back({start, number});
    ++listed.rows.back().blocks;
    listed.rows.back().plain_size += block->plain_size;
  }
  return listed;
}

}  // namespace

Result<> NameReader::read(Cursor cursor, Section section, size_t expected) {
  names_.clear();
  block_starts_.clear();
  next_ = 0;
  if (cache_ == nullptr || cursor.at_end()) {
    table_.reserve(expected);
    return unpack(cursor, section);
  }
  const std::string_view bytes = as_text(Cursor(cursor).take(cursor.remaining()));
  auto known = cache_->find(bytes);
  if (!known) {
    auto entry = std::make_shared<NameCache::Entry>(std::string(bytes));
    NameReader alone(entry->names, threads_);
    TRY(alone.read(cursor, section, expected));
    entry->block_starts = std::move(alone.block_starts_);
    cache_->insert(known = std::move(entry));
  }
  adopt(*known);
  return {};
}

void NameReader::adopt(const NameCache::Entry& known) {
  block_starts_ = known.block_starts;
  if (table_.size() > 0) {
    table_.reserve(table_.size() + known.names.size());
    for (NameId id = 0; id < known.names.size(); ++id)
      list(table_.intern(known.names.text(id), known.names.ref(id)));
    return;
  }
  table_ = known.names.clone();
  names_.resize(table_.size());
  std::iota(names_.begin(), names_.end(), 0);
  position_ = names_;
}

Result<> NameReader::unpack(Cursor cursor, Section section) {
  const Rows listed = TRY(list_rows(cursor, section));

  Result<> outcome;
  std::atomic<bool> has_failed = false;
  const auto unpack_row = [&](size_t index, size_t thread) {
    if (has_failed) return;
    Row row = listed.rows[index];
    NameUnpacker& unpacker = unpackers_[thread];
    unpacker.start(row.plain_size);
    for (uint64_t i = 0; i < row.blocks; ++i) {
      const NameBlock block = *NameBlock::read(row.start, section, row.first_number + i);
      recall(block) != nullptr ? unpacker.pass_over(block) : unpacker.unpack(block);
    }
  };
  threads_.share(listed.rows.size(), unpack_row, [&](size_t, size_t thread) {
    if (has_failed) return;
    outcome = add_row(unpackers_[thread]);
    has_failed = !outcome;
  });
  for (auto& block : std::exchange(new_blocks_, {})) blocks_.insert(std::move(block));
  return outcome ? listed.ending : outcome;
}

NameReader::Block NameReader::block_of(NameId id) const {
  const auto next = std::ranges::upper_bound(block_starts_, position_[id]);
  return {*(next - 1), next == block_starts_.end() ? static_cast<uint32_t>(names_.size()) : *next};
}

const std::vector<NameId>* NameReader::recall(const NameBlock& block) const {
  if (blocks_.empty()) return nullptr;
  const auto known = blocks_.find(as_text(block.whole));
  return known == blocks_.end() ? nullptr : &known->second;
}

Result<> NameReader::add_row(NameUnpacker& unpacker) {
  size_t first = 0;
  for (auto& [block, end, splitter] : unpacker.blocks()) {
    if (!splitter) return fail(std::move(splitter).error());
    block_starts_.push_back(static_cast<uint32_t>(names_.size()));
    if (first == end && splitter->at_end()) {
      for (const NameId id : *recall(block)) list(id);
      continue;
    }
    const bool remembers =
        remember_ && remembered_bytes_ + block.plain_size <= kMostRememberedBytes;
    std::vector<NameId> ids;
    add_names(unpacker.names(), std::exchange(first, end), end, remembers ? &ids : nullptr);
    while (!splitter->at_end()) {
      HashedNames more;
      splitter->take(more);
      if (more.texts.empty()) {
        return fail(Diagnostic(InstrReason::EmptyFunctionName)
                        .at(block.section, block.range)
                        .with("block", block.number));
      }
      add_names(more, 0, more.texts.size(), remembers ? &ids : nullptr);
    }
    if (!remembers) continue;
    remembered_bytes_ += block.whole.size() + ids.size() * sizeof(NameId) + sizeof(KnownBlock);
    new_blocks_.emplace_back(block_bytes_.copy(as_text(block.whole)), std::move(ids));
  }
  return {};
}

void NameReader::add_names(const HashedNames& names, size_t first, size_t end,
                           std::vector<NameId>* remembered) {
  constexpr size_t kLoadedAtOnce = 16;
  if (remembered != nullptr && remembered->empty()) remembered->reserve(end - first);
  for (size_t i = first; i < end; ++i) {
    if (i % kLoadedAtOnce == 0 && i + 2 * kLoadedAtOnce <= names.refs.size())
      table_.prefetch_all(std::span(names.refs).subspan(i + kLoadedAtOnce, kLoadedAtOnce));
    const NameId id = table_.intern(names.texts[i], names.refs[i]);
    list(id);
    if (remembered != nullptr) remembered->push_back(id);
  }
}

void NameReader::list(NameId id) {
  if (is_listed(id)) return;
  if (id >= position_.size()) position_.resize(size_t{id} + 1024);
  position_[id] = static_cast<uint32_t>(names_.size());
  names_.push_back(id);
}

}  // namespace proflens
