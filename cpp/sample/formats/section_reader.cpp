#include "sample/formats/section_reader.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "base/diagnostics/limits.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

inline Place read_place(Decoder& in) {
  return {static_cast<uint32_t>(in.number(kLargestOffset, "the offset of a line")),
          static_cast<uint32_t>(in.number(UINT32_MAX, "a discriminator"))};
}

/// Calls `read` for each item of a list that begins with their number.
void for_each_item(Decoder& in, const auto& read) {
  for (uint64_t left = in.number(); left > 0 && in.is_sound(); --left) read();
}

Diagnostic too_deep(const Decoder& in, Section section) {
  return Diagnostic(SampleReason::TooDeep)
      .at(section, {in.offset(), 0})
      .with("limit", limits::kInlineDepth);
}

}  // namespace

void SectionReader::read_summary(Decoder& in) {
  Summary summary{in.number(), in.number(), in.number(), in.number(), in.number()};
  for_each_item(in, [&] {
    summary.cutoffs.push_back({in.number(kCutoffScale, "a cutoff"), in.number(), in.number()});
  });
  profile_.stored_summary = std::move(summary);
}

void SectionReader::read_names(Decoder& in, uint64_t flags) {
  std::vector<std::string_view> texts;
  std::vector<uint64_t> hashes;
  const bool are_hashed = (flags & (kHashedFlag | kFixedLengthFlag)) != 0;
  if (are_hashed) {
    profile_.traits |= Hashed;
    if ((flags & kUniqueSuffixFlag) != 0) profile_.traits |= UniqueSuffixes;
    for_each_item(in, [&] {
      hashes.push_back((flags & kFixedLengthFlag) != 0 ? in.fixed<uint64_t>() : in.number());
    });
    texts.resize(hashes.size());
  } else {
    for_each_item(in, [&] { texts.push_back(in.text()); });
    hashes.resize(texts.size());
    if (in.is_sound()) name_refs_of(texts, hashes);
  }
  if (!in.is_sound()) return;
  profile_.names.reserve(texts.size());
  layout_.names.clear();
  for (size_t index = 0; index < texts.size(); ++index)
    layout_.names.push_back(profile_.names.intern(texts[index], hashes[index]));
}

NameId SectionReader::read_name(Decoder& in) {
  const uint64_t start = in.offset();
  const uint64_t index = in.number();
  if (index < layout_.names.size()) return layout_.names[static_cast<size_t>(index)];
  in.out_of_range(start, "the index of a name");
  return kNoName;
}

void SectionReader::read_contexts(Decoder& in) {
  for_each_item(in, [&] {
    const uint64_t start = in.offset();
    std::vector<Caller> callers;
    for_each_item(in, [&] {
      if (callers.size() > limits::kInlineDepth) in.stop(too_deep(in, Section::Contexts));
      callers.push_back({read_name(in), read_place(in)});
    });
    if (callers.empty()) in.reject(start, "a context has no function");
    if (!in.is_sound()) return;
    const NameId name = callers.back().name;
    callers.pop_back();
    const uint64_t key = profile_.key_of(callers, name);
    contexts_.push_back({{std::move(callers), name}, key});
  });
}

const SectionReader::KeyedContext& SectionReader::read_context(Decoder& in) {
  const uint64_t start = in.offset();
  if (profile_.has(Contexts) && layout_.is_modern()) {
    const uint64_t index = in.number();
    if (index < contexts_.size()) return contexts_[static_cast<size_t>(index)];
    in.out_of_range(start, "the index of a context");
    return latest_;
  }
  latest_.context = {.name = read_name(in)};
  if (!in.is_sound()) return latest_;
  // LLVM 13 stored a context as one name.
  if (profile_.has(Contexts) && profile_.has(Hashed)) {
    profile_.traits |= HashedContexts;
  } else if (profile_.has(Contexts)) {
    auto context =
        parse_context(profile_.names.text(latest_.context.name),
                      [&](std::string_view name) { return profile_.names.intern(name); });
    if (context) latest_.context = *std::move(context);
    if (latest_.context.has_wide_offsets()) profile_.traits |= WideOffsets;
    if (latest_.context.callers.size() > limits::kInlineDepth)
      in.stop(too_deep(in, Section::Functions));
  }
  latest_.key = profile_.key_of(latest_.context.callers, latest_.context.name);
  return latest_;
}

bool SectionReader::may_descend(Decoder& in, uint16_t depth) {
  if (depth > limits::kInlineDepth) in.stop(too_deep(in, Section::Functions));
  return in.is_sound();
}

void SectionReader::read_named_counts(Decoder& in, Entry like) {
  const auto first = static_cast<ptrdiff_t>(entries_.size());
  for_each_item(in, [&] {
    like.name = read_name(in);
    like.value = in.number();
    entries_.push_back(like);
  });
  // The file has them by count. Sorting them here spares most functions the general sort.
  if (std::ssize(entries_) - first > 1 && in.is_sound()) {
    std::ranges::sort(entries_.begin() + first, entries_.end(), {},
                      [&](const Entry& entry) { return profile_.names.ref(entry.name); });
  }
}

void SectionReader::read_body(Decoder& in, uint16_t depth) {
  for_each_item(in, [&] {
    const Place place = read_place(in);
    const uint64_t samples = in.number();
    entries_.push_back({samples, place, kNoName, depth, EntryKind::Line});
    samples_ = saturating_add(samples_, samples);
    outermost_samples_ += depth == 1 ? samples : 0;
    read_named_counts(in, {.place = place, .depth = depth, .kind = EntryKind::Target});
  });
  for_each_item(in, [&] {
    const Place place = read_place(in);
    const NameId name = read_name(in);
    entries_.push_back({in.number(), place, name, depth, EntryKind::Callee});
    if (may_descend(in, depth)) read_body(in, static_cast<uint16_t>(depth + 1));
  });
  if (!profile_.has(VTables)) return;
  for_each_item(in, [&] {
    read_named_counts(in, {.place = read_place(in), .depth = depth, .kind = EntryKind::Type});
  });
}

void SectionReader::read_functions(Decoder& in, uint64_t base, bool is_flat) {
  while (!in.at_end()) {
    const uint64_t offset = in.offset() - base;
    const uint64_t head = in.number();
    const auto& [context, key] = read_context(in);
    entries_ = {{.value = in.number(), .name = context.name}};
    if (head > 0) entries_.push_back({.value = head, .depth = 1, .kind = EntryKind::Head});
    read_body(in, 1);
    if (!in.is_sound()) return;
    builder_.append(key, context.callers, entries_);
    starts_[is_flat ? 1 : 0].push_back({offset, key});
  }
}

void SectionReader::check_offsets(Decoder& in, bool is_flat) {
  const std::vector<Start>& starts = starts_[is_flat ? 1 : 0];
  const uint64_t table = in.offset();
  ankerl::unordered_dense::set<uint64_t> listed;
  for_each_item(in, [&] {
    const uint64_t start = in.offset();
    const uint64_t key = read_context(in).key;
    const uint64_t offset = in.number();
    const auto found = std::ranges::lower_bound(starts, offset, {}, &Start::offset);
    if (found == starts.end() || found->offset != offset || found->key != key)
      in.reject(start, "an offset does not lead to its function");
    listed.insert(key);
  });
  if (!std::ranges::all_of(starts, [&](Start start) { return listed.contains(start.key); }))
    in.reject(table, "it lacks a function");
}

void SectionReader::read_symbols(Decoder& in) {
  std::vector<std::string>& symbols = profile_.symbols;
  while (!in.at_end()) symbols.emplace_back(in.text());
  std::ranges::sort(symbols);
  symbols.erase(std::ranges::unique(symbols).begin(), symbols.end());
}

void SectionReader::read_metadata_of(Decoder& in, uint64_t flags, uint16_t depth) {
  for (const auto& [flag, kind] : {std::pair(kChecksumsFlag, EntryKind::Checksum),
                                   std::pair(kAttributesFlag, EntryKind::Attributes)}) {
    const uint64_t value = (flags & flag) != 0 ? in.number() : 0;
    if (value == 0) continue;
    entries_.push_back({.value = value, .depth = depth, .kind = kind});
    if (kind == EntryKind::Attributes) profile_.traits |= HasAttributes;
  }
  if (profile_.has(Contexts) || !layout_.is_modern()) return;
  for_each_item(in, [&] {
    entries_.push_back({0, read_place(in), read_name(in), depth, EntryKind::Callee});
    if (may_descend(in, depth)) read_metadata_of(in, flags, static_cast<uint16_t>(depth + 1));
  });
}

void SectionReader::read_metadata(Decoder& in, uint64_t flags) {
  // Each function comes once more, without counts, and is added to the first like any repeat.
  while (!in.at_end()) {
    const auto& [context, key] = read_context(in);
    entries_ = {{.name = context.name}};
    read_metadata_of(in, flags, 1);
    if (in.is_sound() && builder_.has(key)) builder_.append(key, context.callers, entries_);
  }
}

bool SectionReader::agrees_with_summary() const {
  // A changed count is a count like any other, but for the sum that the file states. LLVM 8 left
  // inlined lines out of that. Later releases leave out copies, but do not always mark them, and
  // drop a context whose checksum differs from that of its namesakes.
  const uint64_t stated = profile_.stored_summary->total;
  const bool may_be_less = profile_.has(HasAttributes | Probes | PreInlined);
  return stated == samples_ || stated == outermost_samples_ || samples_ == UINT64_MAX ||
         (may_be_less && stated < samples_);
}

void SectionReader::finish(Findings& findings) {
  builder_.finish(findings);
  if (!profile_.stored_summary || agrees_with_summary()) return;
  findings.add(Diagnostic(SampleReason::SummaryDiffers)
                   .with("found", Count{samples_})
                   .with("stated", Count{profile_.stored_summary->total}));
}

}  // namespace proflens::sample
