#include "instr/formats/raw/value_data.hpp"

#include <algorithm>
#include <utility>
#include "instr/catalogue/reasons.hpp"

namespace proflens::raw {
namespace {

/// Whether the profile ends here. Zeros can follow: the rest of a buffer, or of a page that
/// continuous mode fills on Apple's systems.
bool ends_before_value_data(const Part& part, Cursor cursor) {
  const uint64_t zeros = cursor.skip_zeros();
  // A few zeros can be the start of a block's size, in a big-endian file that was cut there.
  if (cursor.at_end()) return zeros == 0 || zeros >= sizeof(uint32_t);
  return (zeros == 0 || cursor.offset() % kSmallestPage == 0) &&
         signature_of(slice_from(part.file, cursor.offset()));
}

/// The size of the owner's block if no site saw a value.
uint64_t smallest_block(const SiteOwner& owner) {
  uint64_t size = kValueBlockHeaderBytes;
  for (const uint32_t sites : owner.site_counts) size += bare_kind_size(sites);
  return size;
}

/// Zeros over the end of the last block still parse: as sites without values, which leave the
/// block too large, or as values that were never seen. Only a size can truly be 0, once at a site.
bool ends_in_unstored_bytes(const ValueBlock& block, const SiteOwner& owner, Bytes bytes) {
  if (bytes.size() < kValuePairBytes || !is_all_zeros(bytes.last(kValuePairBytes))) return false;
  uint64_t used = smallest_block(owner);
  uint64_t blank_pairs = 0;
  block.for_each_value([&](ValueKind kind, uint32_t, ValueCount value) {
    used += kValuePairBytes;
    blank_pairs = value == ValueCount{} ? blank_pairs + (kind == MemorySize ? 1 : 2) : 0;
  });
  return used < bytes.size() || blank_pairs >= 2;
}

/// `overrun` is about the block of the first of `owners`.
Diagnostic cut_value_data(const Part& part, const Diagnostic& overrun,
                          std::span<const SiteOwner> owners) {
  const uint64_t size = std::get<uint64_t>(overrun.find_fact("value")->value);
  uint64_t end = overrun.range->offset + std::max(size, smallest_block(owners.front()));
  for (const SiteOwner& owner : owners.subspan(1)) end += smallest_block(owner);
  return truncated(part.file, Section::ValueData, end)
      .with("section_start", part.value_data_start)
      .reported_by_llvm_as(size > kValueBlockHeaderBytes ? "too_large" : "truncated");
}

Diagnostic sites_differ(const ValueBlock& block, const SiteOwner& owner, ByteRange range) {
  const auto [found, declared] = std::ranges::mismatch(block.site_counts(), owner.site_counts);
  return Diagnostic(InstrReason::ValueSitesDiffer)
      .at(Section::ValueData, range)
      .with("kind", static_cast<uint64_t>(declared - owner.site_counts.begin()))
      .beyond(*found, *declared);
}

}  // namespace

Result<> read_value_data(const Part& part, const Program& program, const NameTable& names,
                         Findings& findings, ValueData& data) {
  data.blocks.clear();
  data.end = part.value_data_start;
  if (program.site_owners.empty()) return {};

  Cursor cursor(part.file, {data.end, part.file.size() - data.end}, part.signature.order);
  if (ends_before_value_data(part, cursor)) {
    findings.add(Diagnostic(InstrReason::ValueDataMissing)
                     .at(Section::ValueData, {data.end, 0})
                     .with("functions", uint64_t{program.site_owners.size()}));
    return {};
  }
  data.blocks.reserve(program.site_owners.size());
  for (const SiteOwner& owner : program.site_owners) {
    const auto name = [&] { return names.text(program.names[owner.record]); };
    auto block = ValueBlock::read(cursor, Section::ValueData);
    if (!block) [[unlikely]] {
      if (block.error().reason != InstrReason::ValueBlockOverrun) {
        return fail(std::move(block.error()).in_function(name()));
      }
      return fail(cut_value_data(part, block.error(),
                                 std::span(program.site_owners).subspan(data.blocks.size())));
    }
    if (block->site_counts() != owner.site_counts) [[unlikely]] {
      return fail(
          sites_differ(*block, owner, {data.end, cursor.offset() - data.end}).in_function(name()));
    }
    if (const ByteRange range{data.end, cursor.offset() - data.end};
        &owner == &program.site_owners.back() &&
        ends_in_unstored_bytes(*block, owner, slice(part.file, range))) [[unlikely]] {
      return fail(Diagnostic(InstrReason::ZeroedRange)
                      .at(Section::ValueData, cursor.last(kValuePairBytes)));
    }
    data.blocks.push_back(*block);
    data.end = cursor.offset();
  }
  return {};
}

}  // namespace proflens::raw
