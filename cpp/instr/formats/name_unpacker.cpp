#include "instr/formats/name_unpacker.hpp"

#include <algorithm>
#include <utility>

#include "base/bytes/md5.hpp"
#include "base/bytes/quick_inflate.hpp"
#include "base/diagnostics/file_reasons.hpp"

namespace proflens {

void NameSplitter::take(HashedNames& names) {
  constexpr size_t kMostAtOnce = 4096;
  const size_t first = names.texts.size();
  while (!at_end() && names.texts.size() - first < kMostAtOnce) {
    const size_t end = std::min(joined_.find(kNameSeparator, start_), joined_.size());
    if (end == start_) break;
    names.texts.emplace_back(joined_.data() + start_, end - start_);
    start_ = end + 1;
  }
  names.refs.resize(names.texts.size());
  name_refs_of(std::span(names.texts).subspan(first), std::span(names.refs).subspan(first),
               std::to_address(joined_.end()));
}

void NameUnpacker::start(uint64_t plain_size) {
  plain_size_ = plain_size;
  filled_ = 0;
  blocks_.clear();
  names_.clear();
}

void NameUnpacker::unpack(const NameBlock& block) {
  Result<NameSplitter> splitter = inflate(block);
  if (splitter) splitter->take(names_);
  blocks_.push_back({block, names_.texts.size(), std::move(splitter)});
}

void NameUnpacker::pass_over(const NameBlock& block) {
  blocks_.push_back({block, names_.texts.size(), NameSplitter()});
}

Result<NameSplitter> NameUnpacker::inflate(const NameBlock& block) {
  if (!block.is_packed) return NameSplitter(as_text(block.payload));
  // Room for the whole row, since the names of its earlier blocks must not move.
  if (!plain_.renew(plain_size_ + kInflateSlack)) return fail(Diagnostic(FileReason::OutOfMemory));
  const std::span plain(plain_.data() + filled_, static_cast<size_t>(block.plain_size));
  filled_ += plain.size();
  if (!quick_inflate(block.payload, plain.data(), plain.size())) {
    const auto done = inflater_.inflate_exactly(block.payload, plain);
    if (!done) return fail(block.corrupt(done.error()));
  }
  return NameSplitter(as_text(plain));
}

}  // namespace proflens
