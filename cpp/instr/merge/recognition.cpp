#include <algorithm>
#include <array>

#include "base/bytes/simd.hpp"
#include "instr/merge/known_program.hpp"

// The half of KnownProgram that tells whether a part is another run of it.
namespace proflens {
namespace {

constexpr std::array kComparedSections = {Section::Data, Section::Names, Section::VTableNames};
/// Few enough to be still in the cache when their addresses are looked at.
constexpr size_t kRecordsAtOnce = 64;

PROFLENS_WIDEST_SIMD bool differ_under_mask(const uint8_t* a, const uint8_t* b, const uint8_t* mask,
                                            size_t size) {
  uint64_t difference = 0;
  for (size_t i = 0; i < size; i += 8) {
    difference |= (load<uint64_t>(a + i) ^ load<uint64_t>(b + i)) & load<uint64_t>(mask + i);
  }
  return difference != 0;
}

/// wasm's memcmp takes a word at a time, where this loop is vectorised.
PROFLENS_WIDEST_SIMD bool differ(Bytes a, Bytes b) {
  if (a.size() != b.size()) return true;
  uint8_t difference = 0;
  for (size_t i = 0; i < a.size(); ++i) difference |= a[i] ^ b[i];
  return difference != 0;
}

/// Clear over the fields that hold addresses, which change from run to run.
std::vector<uint8_t> mask_for(const raw::Part& part, bool is_relative, bool has_bitmaps) {
  const raw::RecordLayout& layout = part.record_layout();
  std::vector<uint8_t> mask(kRecordsAtOnce * layout.stride, 0xff);
  const auto ignore = [&](size_t field) {
    std::fill_n(mask.data() + field, part.signature.pointer_size(), 0);
  };
  ignore(layout.function_pointer);
  ignore(layout.values);
  if (!is_relative) ignore(raw::RecordLayout::kCounterPtr);
  if (!has_bitmaps && layout.bitmap_ptr != 0) ignore(layout.bitmap_ptr);
  for (size_t filled = layout.stride; filled < mask.size(); filled *= 2) {
    std::copy_n(mask.data(), filled, mask.data() + filled);
  }
  return mask;
}

/// The median of a few, since any one function may be an outlier.
uint64_t likely_slide(const raw::Records& first, const raw::Records& run) {
  constexpr size_t kSamples = 9;
  std::vector<uint64_t> slides;
  for (size_t index = 0; index < first.size() && slides.size() < kSamples; ++index) {
    if (first.address_of(index) != 0)
      slides.push_back(run.address_of(index) - first.address_of(index));
  }
  std::ranges::sort(slides);
  return slides.empty() ? 0 : slides[slides.size() / 2];
}

}  // namespace

uint64_t KnownProgram::fingerprint(const raw::Part& part) {
  constexpr size_t kSampled = 64;
  const raw::RecordSections sections = part.record_sections();
  const std::string_view names = as_text(slice(sections.file, sections.names));
  uint64_t hash = ankerl::unordered_dense::hash<std::string_view>()(names.substr(0, kSampled));
  for (const raw::Field field : {raw::NumData, raw::NumCounters, raw::NamesSize}) {
    hash = ankerl::unordered_dense::hash<uint64_t>()(hash + part.header[field]);
  }
  return hash;
}

void KnownProgram::keep() {
  uint64_t size = 0;
  for (const Section section : kComparedSections) size += first_.range(section).length;
  kept_bytes_.reserve(static_cast<size_t>(size));
  std::array<ByteRange, raw::kSizedSections.size()> ranges{};
  for (const Section section : kComparedSections) {
    const Bytes bytes = first_.bytes(section);
    ranges[std::to_underlying(section)] = {kept_bytes_.size(), bytes.size()};
    kept_bytes_.insert(kept_bytes_.end(), bytes.begin(), bytes.end());
  }
  first_.file = kept_bytes_;
  first_.ranges = ranges;
}

uint64_t KnownProgram::kept_size() const {
  constexpr uint64_t kBytesForEachRecord = 40;
  return sizeof(*this) + kept_bytes_.size() + kBytesForEachRecord * records_.size() +
         8 * first_.header[raw::NumCounters];
}

bool KnownProgram::has_same_header(const raw::Part& part) const {
  const auto is_same = [&](raw::Field field) { return part.header[field] == first_.header[field]; };
  constexpr std::array kAlwaysCompared = {raw::NumData,   raw::NumCounters, raw::NumBitmapBytes,
                                          raw::NamesSize, raw::VNamesSize,  raw::ValueKindLast};
  return part.signature == first_.signature && part.layout == first_.layout &&
         part.flags == first_.flags && std::ranges::all_of(kAlwaysCompared, is_same) &&
         (!program_.has_bitmaps() || is_same(raw::BitmapDelta));
}

std::optional<Relocation> KnownProgram::recognise(const raw::Part& part) const {
  if (part.external_records != first_.external_records || !has_same_header(part))
    return std::nullopt;
  if (part.external_records != nullptr) return Relocation{};
  const raw::Records first(first_);
  const raw::Records run(part);
  const bool is_relative = first.has_relative_pointers();
  if (run.has_relative_pointers() != is_relative ||
      (is_relative && part.header[raw::CountersDelta] != first_.header[raw::CountersDelta])) {
    return std::nullopt;
  }

  const bool has_call_sites = values_->has_call_sites();
  Relocation relocation{.slide = has_call_sites ? likely_slide(first, run) : 0};
  const std::vector<uint8_t> mask = mask_for(part, is_relative, program_.has_bitmaps());
  const size_t stride = first.layout().stride;
  const uint8_t* const ours = first_.bytes(Section::Data).data();
  const uint8_t* const theirs = part.bytes(Section::Data).data();
  for (size_t start = 0; start < first.size(); start += kRecordsAtOnce) {
    const size_t end = std::min(start + kRecordsAtOnce, first.size());
    if (differ_under_mask(ours + start * stride, theirs + start * stride, mask.data(),
                          (end - start) * stride)) {
      return std::nullopt;
    }
    for (size_t index = start; index < end && !is_relative; ++index) {
      if (first[index].counter_offset != run[index].counter_offset) return std::nullopt;
    }
    for (size_t index = start; index < end && has_call_sites; ++index) {
      const uint64_t before = first.address_of(index);
      // A mask, since a branch on whether a function has an address cannot be predicted.
      const uint64_t slide = relocation.slide & (0 - uint64_t{before != 0});
      if (run.address_of(index) != before + slide) [[unlikely]] {
        relocation.outliers.push_back(static_cast<uint32_t>(index));
      }
    }
  }
  for (const Section section : {Section::Names, Section::VTableNames}) {
    if (differ(part.bytes(section), first_.bytes(section))) return std::nullopt;
  }
  return relocation;
}

}  // namespace proflens
