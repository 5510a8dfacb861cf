#include <tuple>

#include "instr/doctor/salvage/formats.hpp"
#include "instr/formats/indexed/items.hpp"
#include "instr/formats/indexed/trailing.hpp"

namespace proflens {
namespace {

using namespace indexed;

/// An item that lost or gained bytes still parses, but is not followed by what follows an item: the
/// next one, perhaps after a bucket's size, or else the padding before the table.
bool ends_in_place(const Trusted& file, Cursor after, bool records_are_cut) {
  constexpr uint64_t kBucketSize = 2;
  if (!file.covers(clipped(after.next(kBucketSize + kItemHeaderBytes), file.bytes.size())))
    return true;
  if (!records_are_cut && !after.has(8)) return is_all_zeros(after.take(after.remaining()));
  for (const uint64_t gap : {uint64_t{0}, kBucketSize}) {
    Cursor next = after;
    if (!next.has(gap + kItemHeaderBytes)) return records_are_cut;
    next.take(gap);
    const auto name_ref = next.read<uint64_t>();
    const auto name_size = next.read<uint64_t>();
    const auto records_size = next.read<uint64_t>();
    const bool is_plausible =
        name_size > 0 && name_size <= UINT16_MAX && records_size <= UINT32_MAX;
    if (next.has(name_size) ? name_ref_of(as_text(next.take(name_size))) == name_ref ||
                                  (is_plausible && !file.covers(next.last(name_size)))
                            : is_plausible && records_are_cut) {
      return true;
    }
  }
  return false;
}

}  // namespace

void salvage_indexed(const Trusted& file, Salvage& salvage) {
  ReadContext ignored;
  const auto signature = signature_of(file.bytes);
  if (!signature) return;
  const auto header = read_header(file.bytes, *signature, ignored);
  if (!header) return;
  Profile& profile = salvage.profile;
  profile.flags = header->flags;

  // Each name carries its MD5, so items are found without the buckets and the table that list them.
  const uint64_t end = std::min<uint64_t>(header->fields[HashOffset], file.bytes.size());
  const uint64_t start = std::min(header_size(header->version), end);
  uint64_t broken = 0;
  for (Cursor cursor(file.bytes, {start, end - start}); !cursor.at_end();) {
    Cursor after = cursor;
    const auto item = take_genuine_item(after);
    if (!item) {
      cursor.take(1);
      continue;
    }
    const size_t before = profile.functions.size();
    if (file.covers(item->range) && ends_in_place(file, after, end < header->fields[HashOffset]) &&
        read_records(*item, header->version, profile)) {
      cursor = after;
    } else {
      profile.functions.resize(before);
      cursor.take(kItemHeaderBytes + item->name.size());
      ++broken;
    }
  }
  std::ignore = read_trailing_sections(*header, end, profile);

  std::vector<Summary> summaries;
  uint64_t declared = 0;
  if (read_summaries(*header, summaries)) {
    for (const Summary& summary : summaries) declared += summary.functions;
  }
  // A summary leaves out the functions that have pseudo counts.
  const auto counted = static_cast<uint64_t>(std::ranges::count_if(
      profile.functions, [&](const Function& function) { return !profile.is_pseudo(function); }));
  salvage.may_have_lost_more = declared < counted + broken || summaries.empty();
  salvage.lost = salvage.may_have_lost_more ? broken : declared - counted;
}

}  // namespace proflens
