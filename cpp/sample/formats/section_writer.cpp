#include "sample/formats/section_writer.hpp"

#include <algorithm>
#include <vector>

#include "base/bytes/leb128.hpp"
#include "sample/formats/layout.hpp"
#include "sample/model/summary.hpp"

namespace proflens::sample {
namespace {

inline void append(std::string& bytes, auto... numbers) { (append_uleb128(bytes, numbers), ...); }

}  // namespace

std::string SectionWriter::summary() const {
  const Summary sums = summary_of(profile_);
  std::string bytes;
  append(bytes, sums.total, sums.largest_line, sums.largest_head, sums.lines, sums.functions,
         sums.cutoffs.size());
  for (const CutoffEntry& entry : sums.cutoffs)
    append(bytes, entry.cutoff, entry.min_count, entry.counters);
  return bytes;
}

std::string SectionWriter::names(uint64_t flags) const {
  std::string bytes;
  append(bytes, order_.names().size());
  for (const NameId name : order_.names()) {
    const uint64_t hash = profile_.names.ref(name);
    if ((flags & kFixedLengthFlag) != 0) {
      bytes.append(reinterpret_cast<const char*>(&hash), sizeof hash);
    } else if ((flags & kHashedFlag) != 0) {
      append(bytes, hash);
    } else {
      bytes.append(profile_.names.text(name)).push_back('\0');
    }
  }
  return bytes;
}

std::string SectionWriter::contexts(std::span<const Function* const> functions) const {
  std::string bytes;
  append(bytes, functions.size());
  for (const Function* const function : functions) {
    append(bytes, function->callers.size() + 1);
    for (const auto& [name, place] : function->callers)
      append(bytes, order_.rank_of(name), place.offset, place.discriminator);
    append(bytes, order_.rank_of(function->name()), 0, 0);
  }
  return bytes;
}

std::string SectionWriter::symbols() const {
  std::string bytes;
  for (const std::string& symbol : profile_.symbols) bytes.append(symbol).push_back('\0');
  return bytes;
}

void SectionWriter::append_named_counts(std::span<const Entry> entries, std::string& bytes) const {
  append(bytes, entries.size());
  for (const Entry& entry : entries) append(bytes, order_.rank_of(entry.name), entry.value);
}

void SectionWriter::append_types(const Body& body, std::string& bytes) const {
  const std::vector<Entry> types = order_.sorted_types(body.types());
  std::vector<std::span<const Entry>> by_place;
  for (auto first = types.begin(); first != types.end(); first += std::ssize(by_place.back()))
    by_place.emplace_back(
        first, std::ranges::upper_bound(first, types.end(), first->place, {}, &Entry::place));
  append(bytes, by_place.size());
  for (const auto some : by_place) {
    append(bytes, some[0].place.offset, some[0].place.discriminator);
    append_named_counts(some, bytes);
  }
}

void SectionWriter::append_body(const Body& body, std::string& bytes) const {
  append(bytes, body.total(), body.line_count());
  body.for_each_line([&](const Line& line) {
    append(bytes, line.place.offset, line.place.discriminator, line.samples);
    line.targets.size() < 2 ? append_named_counts(line.targets, bytes)
                            : append_named_counts(order_.targets_of(line), bytes);
  });
  const std::vector<Body> callees = order_.callees_of(body);
  append(bytes, callees.size());
  for (const Body& callee : callees) {
    append(bytes, callee.place().offset, callee.place().discriminator,
           order_.rank_of(callee.name()));
    append_body(callee, bytes);
  }
  if (profile_.has(VTables)) append_types(body, bytes);
}

void SectionWriter::append_function(const Function& function, uint64_t index,
                                    std::string& bytes) const {
  const Body body = function.body();
  append(bytes, body.head(), index);
  append_body(body, bytes);
}

void SectionWriter::append_metadata(const Body& body, uint64_t flags, bool with_callees,
                                    std::string& bytes) const {
  if ((flags & kChecksumsFlag) != 0) append(bytes, body.checksum());
  if ((flags & kAttributesFlag) != 0) append(bytes, body.attributes());
  if (!with_callees) return;
  const std::vector<Body> callees = order_.callees_of(body);
  append(bytes, callees.size());
  for (const Body& callee : callees) {
    append(bytes, callee.place().offset, callee.place().discriminator,
           order_.rank_of(callee.name()));
    append_metadata(callee, flags, true, bytes);
  }
}

}  // namespace proflens::sample
