#include "instr/merge/counts_by_origin.hpp"

#include <algorithm>

#include "base/bytes/numbers.hpp"
#include "input/kinds.hpp"
#include "instr/formats/raw/counters.hpp"
#include "instr/formats/raw/walk.hpp"
#include "instr/formats/read.hpp"

namespace proflens {
namespace {

bool has_run(std::span<const uint64_t> counters) {
  return std::ranges::any_of(counters, [](uint64_t count) { return count > 0; });
}

}  // namespace

uint64_t digest_of_names(Bytes section) {
  // Linkers and runtimes pad it in different ways.
  std::string_view names = as_text(section);
  while (names.starts_with('\0')) names.remove_prefix(1);
  while (names.ends_with('\0')) names.remove_suffix(1);
  return ankerl::unordered_dense::hash<std::string_view>()(names);
}

void RecordSum::add(std::span<const uint64_t> more_counters, Bytes more_bitmap) {
  counters.resize(std::max(counters.size(), more_counters.size()));
  for (size_t i = 0; i < more_counters.size(); ++i)
    counters[i] = saturating_add(counters[i], more_counters[i]);
  bitmap.resize(std::max(bitmap.size(), more_bitmap.size()));
  for (size_t i = 0; i < more_bitmap.size(); ++i) bitmap[i] |= more_bitmap[i];
}

Result<> CountsByOrigin::add(Bytes file, const raw::RecordSource* record_source) {
  ReadContext context{.record_source = record_source};
  Buffer inflated;
  const Bytes content = TRY(unwrap(file, inflated));
  if (const auto signature = signature_of(content); signature && signature->format == Format::Raw)
    return add_runs(content, *signature, context);
  Profile profile;
  TRY(read_profile(content, context, profile));
  add_merged(profile);
  return {};
}

Result<> CountsByOrigin::add_runs(Bytes file, const Signature& signature, ReadContext& context) {
  std::vector<std::string> ids;
  for (raw::PartWalk walk(file, signature, context, ids); !walk.at_end();) {
    const raw::Part part = TRY(walk.begin_part());
    const raw::RecordSections sections = part.record_sections();
    add_run(part, {std::exchange(ids, {}), digest_of_names(slice(sections.file, sections.names))});
    // The names take long to read, and are needed only to find where a further profile starts.
    if (raw::next_part_start(file, part.value_data_start) >= file.size()) break;
    const raw::Program program = TRY(raw::read_program(part, name_reader_));
    TRY(walk.finish_part(part, program, names_));
  }
  return {};
}

void CountsByOrigin::add_run(const raw::Part& part, const Origin& origin) {
  const raw::Records records(part);
  const raw::Counters counters(part, records);
  std::vector<uint64_t> counts;
  for (size_t index = 0; index < records.size(); ++index) {
    const raw::Record record = records[index];
    const auto sums = wanted_.find({record.name_ref, record.hash});
    if (sums == wanted_.end() || !raw::is_in_bounds(part, records, record)) continue;
    counts.resize(counters.count_of(record));
    for (uint32_t i = 0; i < counts.size(); ++i) counts[i] = counters.get(record, i);
    if (has_run(counts)) sums->second[origin].add(counts, counters.bitmap_of(record));
  }
}

void CountsByOrigin::add_merged(const Profile& profile) {
  const Origin origin{profile.binary_ids};
  for (const Function& function : profile.functions) {
    const auto sums = wanted_.find({profile.names.ref(function.name), function.hash});
    if (sums != wanted_.end() && has_run(profile.counters_of(function)))
      sums->second[origin].add(profile.counters_of(function), profile.bitmap_of(function));
  }
}

}  // namespace proflens
