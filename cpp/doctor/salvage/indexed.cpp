#include <tuple>

#include "doctor/salvage/formats.hpp"
#include "formats/indexed/items.hpp"
#include "formats/indexed/trailing.hpp"

namespace proflens {

void salvage_indexed(const Trusted& file, Salvage& salvage) {
  using namespace indexed;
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
    if (file.covers(item->range) && read_records(*item, header->version, profile)) {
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
