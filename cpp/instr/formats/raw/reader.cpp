#include "instr/formats/raw/reader.hpp"

#include <algorithm>
#include <utility>

#include "instr/formats/raw/append.hpp"
#include "instr/formats/raw/walk.hpp"

namespace proflens::raw {
namespace {

void append_functions(const Part& part, const Program& program, Profile& profile,
                      TraceBuilder& trace) {
  const Records records(part);
  const Counters counters(part, records);
  if (profile.functions.empty()) {
    profile.functions.reserve(records.size());
    profile.counters.reserve(static_cast<size_t>(program.owned_counters));
  }
  // Most records' counters follow those of the one before, and one long copy is far quicker.
  ByteRange adjoining;
  size_t first = profile.counters.size();
  for (size_t index = 0; index < records.size(); ++index) {
    const Record record = records[index];
    const ByteRange own = counters.range_of(record);
    if (own.offset != adjoining.end())
      counters.append(std::exchange(adjoining, {own.offset, 0}), profile.counters);
    adjoining.length += own.length;
    append_record(part, record, program.names[index], first, counters.count_of(record),
                  counters.bitmap_of(record), profile);
    first += counters.count_of(record);
    trace.add(counters, record);
  }
  counters.append(adjoining, profile.counters);
}

/// The part's functions are the last ones of the profile.
void append_values(const Part& part, const Program& program, const ValueData& data,
                   Profile& profile) {
  if (data.blocks.empty()) return;
  const ValueAppender appender(part);
  const size_t first = profile.functions.size() - program.names.size();
  for (size_t index = 0; index < data.blocks.size(); ++index) {
    const Function& owner = profile.functions[first + program.site_owners[index].record];
    appender.append(data.blocks[index], owner, profile);
  }
}

}  // namespace

Result<> read(Bytes file, const Signature& signature, ReadContext& context, Profile& profile) {
  NameReader names(profile.names);
  names.use_cache(context.name_cache);
  TraceBuilder trace;
  for (PartWalk walk(file, signature, context, profile.binary_ids); !walk.at_end();) {
    const Part part = TRY(walk.begin_part());
    const Program program = TRY(read_program(part, names));
    const RunData run = TRY(walk.finish_part(part, program, profile.names));
    append_functions(part, program, profile, trace);
    append_values(part, program, run.values, profile);
    profile.vtable_names.insert(profile.vtable_names.end(), program.vtable_names.begin(),
                                program.vtable_names.end());
  }

  profile.flags = flags_of(context.info);
  if (auto calls = trace.finish()) {
    profile.traces.push_back(*std::move(calls));
    profile.trace_stream_size = 1;
  }
  return {};
}

uint64_t flags_of(const FileInfo& info) {
  const bool any_functions = std::ranges::any_of(info.parts, &PartInfo::functions);
  uint64_t flags = 0;
  for (const PartInfo& part : info.parts) {
    if (part.functions > 0 || !any_functions) flags |= part.flags;
  }
  return flags;
}

}  // namespace proflens::raw
