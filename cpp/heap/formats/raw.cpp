#include "heap/formats/raw.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "base/diagnostics/limits.hpp"
#include "heap/formats/versions.hpp"
#include "heap/reasons.hpp"
#include "input/decoder.hpp"

namespace proflens::heap {
namespace {

constexpr uint64_t kMagic = 0xff6d70726f667281;
constexpr SectionId kHeader("header");

/// Reads the runs of a file into one profile. Addresses and the ids of stacks are each run's own.
class RawReader {
 public:
  RawReader(Bytes file, Profile& profile) : file_(file), profile_(profile) {}

  Result<> read_run(const RawHeader& header) {
    for (const auto& [section, range] : {std::pair(kSegmentsSection, header.segments),
                                         std::pair(kAllocationsSection, header.allocations),
                                         std::pair(kStacksSection, header.stacks)}) {
      if (range.end() > file_.size()) return fail(truncated(file_, section, header.stacks.end()));
    }
    segments_.clear();
    stacks_.clear();
    profile_.records.emplace_back();
    TRY(read_items(kSegmentsSection, header.segments, &RawReader::read_segment));
    TRY(read_items(kStacksSection, header.stacks, &RawReader::read_stack));
    return read_items(kAllocationsSection, header.allocations, &RawReader::read_allocation);
  }

 private:
  struct Segment {
    uint64_t start;
    uint64_t bias;
    uint32_t module;
  };

  Result<> read_items(SectionId section, ByteRange range, void (RawReader::*read)(Decoder&)) {
    Decoder in(file_, range, section, HeapReason::Malformed);
    for (auto left = in.fixed<uint64_t>(); left > 0 && in.is_sound(); --left) (this->*read)(in);
    if (in.remaining() >= 8) in.reject(in.offset(), "it goes on after all that it announces");
    return in.outcome();
  }

  void read_segment(Decoder& in) {
    const auto start = in.fixed<uint64_t>();
    const auto end = in.fixed<uint64_t>();
    const auto offset = in.fixed<uint64_t>();
    const bool has_id = profile_.version >= kFirstWithBuildIds;
    const uint64_t id_size = has_id ? in.fixed<uint64_t>() : 0;
    if (id_size > kBuildIdRoom) return in.out_of_range(in.offset() - 8, "the length of a build id");
    const std::string id(as_text(in.take(kBuildIdRoom)).substr(0, static_cast<size_t>(id_size)));
    const uint64_t bias = has_id ? offset : 0;

    // A module is the same in every run, wherever it was loaded.
    const auto [known, is_new] = modules_.try_emplace(
        {id, id.empty() ? start - bias : 0}, static_cast<uint32_t>(profile_.modules.size()));
    if (is_new) profile_.modules.push_back({id, start - bias, end - bias});
    segments_[end] = {start, bias, known->second};
  }

  Frame frame_at(uint64_t address) const {
    const auto next = segments_.upper_bound(address);
    if (next == segments_.end() || address < next->second.start) return {address};
    return {.id = address - next->second.bias, .module = next->second.module};
  }

  void read_stack(Decoder& in) {
    const auto id = in.fixed<uint64_t>();
    const auto depth = in.fixed<uint64_t>();
    if (!in.need(depth, 8)) return;
    if (depth > limits::kStackFrames) {
      return in.stop(Diagnostic(HeapReason::StackTooDeep)
                         .at(kStacksSection, {in.offset() - 8, 8})
                         .with("limit", limits::kStackFrames));
    }
    std::vector<FrameId> frames(static_cast<size_t>(depth));
    for (FrameId& frame : frames) frame = profile_.stacks.intern(frame_at(in.fixed<uint64_t>()));
    stacks_[id] = profile_.stacks.intern(frames);
  }

  void read_allocation(Decoder& in) {
    const uint64_t start = in.offset();
    const auto stack = stacks_.find(in.fixed<uint64_t>());
    if (stack == stacks_.end())
      return in.reject(start, "an allocation has a stack that the file lacks");
    Allocation allocation{stack->second};
    for (const Field field : profile_.schema)
      allocation.values.push_back(spec_of(field).bytes == 4 ? in.fixed<uint32_t>()
                                                            : in.fixed<uint64_t>());

    const uint64_t buckets = profile_.value_of(allocation, Field::AccessHistogramSize).value_or(0);
    const bool is_short = profile_.version >= kFirstWithShortCounts;
    if (!in.need(buckets, is_short ? 2 : 8)) return;
    allocation.histogram.resize(static_cast<size_t>(buckets));
    for (uint64_t& count : allocation.histogram) {
      count = is_short ? in.fixed<uint16_t>() : in.fixed<uint64_t>();
      // Twelve bits, and four that say how far to shift them.
      if (is_short) count = (count & 0xfff) << (count >> 12);
    }
    profile_.records.back().allocations.push_back(std::move(allocation));
  }

  Bytes file_;
  Profile& profile_;
  std::map<std::pair<std::string, uint64_t>, uint32_t> modules_;
  /// By where they end.
  std::map<uint64_t, Segment> segments_;
  std::map<uint64_t, StackId> stacks_;
};

void judge(const Profile& profile, const Release* consumer, Findings& findings) {
  if (std::ranges::all_of(profile.records,
                          [](const Record& run) { return run.allocations.empty(); }))
    findings.add(Diagnostic(HeapReason::NoAllocations));
  const auto readers = releases_reading_raw(profile.version);
  if (consumer == nullptr || (consumer >= &readers.front() && consumer <= &readers.back())) return;
  findings.add(Diagnostic(HeapReason::ReaderRefuses)
                   .at(kHeader, {8, 8})
                   .with("tool", consumer->llvm)
                   .with("version", uint64_t{profile.version})
                   .with("readers", llvm_range(readers)));
}

}  // namespace

Result<RawHeader> read_raw_header(Bytes file, uint64_t start) {
  Decoder in(file, {start, file.size() - start}, kHeader, HeapReason::Malformed,
             Decoder::End::OfFile);
  if (in.fixed<uint64_t>() != kMagic)
    in.reject(start, "a run does not begin with the magic number");
  const auto version = in.fixed<uint64_t>();
  TRY(in.outcome());
  if (version == 0 || version > kNewestRawVersion) {
    return fail(Diagnostic(HeapReason::UnknownVersion)
                    .at(kHeader, {start + 8, 8})
                    .with("format", "raw")
                    .with("version", version)
                    .with("known", "1 to " + std::to_string(kNewestRawVersion)));
  }
  in.need(4, 8);
  const auto size = in.fixed<uint64_t>();
  const uint64_t bounds[] = {
      kRawHeaderBytes,  in.fixed<uint64_t>(), in.fixed<uint64_t>(), in.fixed<uint64_t>(), size,
      uint64_t{1} << 40};
  if (!std::ranges::is_sorted(bounds)) in.reject(start + 16, "its offsets are not in order");
  TRY(in.outcome());
  const auto range = [&](size_t part) {
    return ByteRange{start + bounds[part], bounds[part + 1] - bounds[part]};
  };
  return RawHeader{static_cast<uint32_t>(version), range(1), range(2), range(3)};
}

Result<Profile> read_raw(Bytes file, const Release* consumer, Findings& findings) {
  Profile profile{.is_raw = true, .version = TRY(read_raw_header(file, 0)).version};
  for (size_t field = 1; field <= fields_in_raw(profile.version); ++field)
    profile.schema.push_back(static_cast<Field>(field));
  RawReader reader(file, profile);
  for (uint64_t start = 0; start < file.size();) {
    const RawHeader header = TRY(read_raw_header(file, start));
    if (header.version != profile.version) {
      return fail(Diagnostic(HeapReason::Malformed)
                      .at(kHeader, {start + 8, 8})
                      .with("detail", "its runs have different versions"));
    }
    TRY(reader.read_run(header));
    start = header.stacks.end();
  }
  judge(profile, consumer, findings);
  return profile;
}

}  // namespace proflens::heap
