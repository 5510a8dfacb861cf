#include "instr/formats/value_block.hpp"

#include <numeric>
#include "instr/catalogue/reasons.hpp"

namespace proflens {
namespace {

/// Most functions have at most 8 sites, and a loop of so few turns would end in a mispredicted
/// branch.
uint64_t sum_of_sizes(Bytes padded, uint32_t sites) {
  if (padded.size() != 8) return std::accumulate(padded.begin(), padded.begin() + sites, 0ULL);
  constexpr uint64_t kEvenBytes = 0x00ff00ff00ff00ff;
  const uint64_t sizes = load<uint64_t>(padded.data()) << (64 - 8 * sites);
  return ((sizes & kEvenBytes) + (sizes >> 8 & kEvenBytes)) * 0x0001000100010001 >> 48;
}

}  // namespace

Result<ValueBlock> ValueBlock::read(Cursor& cursor, Section section) {
  const ByteRange rest = cursor.next(cursor.remaining());
  const auto overrun = [&](uint64_t size) {
    return fail(
        Diagnostic(InstrReason::ValueBlockOverrun).at(section, rest).beyond(size, rest.length));
  };
  if (!cursor.has(kValueBlockHeaderBytes)) return overrun(kValueBlockHeaderBytes);
  const auto size = cursor.read<uint32_t>();
  if (size == 0 || size % 8 != 0) {
    return fail(Diagnostic(InstrReason::ValueBlockUnaligned)
                    .at(section, cursor.last(4))
                    .with("value", uint64_t{size}));
  }
  const auto kinds = cursor.read<uint32_t>();
  if (kinds > kValueKinds.size()) {
    return fail(Diagnostic(InstrReason::InvalidValueKindCount)
                    .at(section, cursor.last(4))
                    .beyond(kinds, kValueKinds.size()));
  }
  if (size > rest.length) return overrun(size);

  ValueBlock block;
  block.order_ = cursor.order();
  Cursor body = cursor.split(size - kValueBlockHeaderBytes);
  for (uint32_t i = 0; i < kinds; ++i) TRY(block.read_kind(body, section));
  return block;
}

[[gnu::always_inline]] inline Result<> ValueBlock::read_kind(Cursor& body, Section section) {
  const ByteRange rest = body.next(body.remaining());
  const auto overrun = [&](uint64_t size) {
    return fail(
        Diagnostic(InstrReason::KindRecordOverrun).at(section, rest).beyond(size, rest.length));
  };
  uint64_t size = kValueKindHeaderBytes;
  if (size > rest.length) return overrun(size);
  const auto kind = body.read<uint32_t>();
  if (kind >= kValueKinds.size()) {
    return fail(Diagnostic(InstrReason::InvalidValueKind)
                    .at(section, body.last(4))
                    .beyond(kind, kValueKinds.back()));
  }
  if (sizes_[kind] != nullptr) {
    return fail(Diagnostic(InstrReason::RepeatedValueKind)
                    .at(section, body.last(4))
                    .with("value", uint64_t{kind}));
  }
  const auto sites = body.read<uint32_t>();
  size += site_table_size(sites);
  if (size > rest.length) return overrun(size);
  const Bytes sizes = body.take(site_table_size(sites));
  const uint64_t pair_bytes = kValuePairBytes * sum_of_sizes(sizes, sites);
  if (size + pair_bytes > rest.length) return overrun(size + pair_bytes);
  body.take(pair_bytes);
  sizes_[kind] = sizes.data();
  site_counts_[kind] = sites;
  return {};
}

}  // namespace proflens
