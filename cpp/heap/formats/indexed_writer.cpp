#include <algorithm>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "heap/formats/data_accesses.hpp"
#include "heap/formats/hash_table.hpp"
#include "heap/formats/indexed.hpp"
#include "heap/formats/versions.hpp"
#include "heap/model/sites.hpp"

namespace proflens::heap {
namespace {

/// A file's ids of frames and stacks may be any, so they are those of the profile.
class IndexedWriter {
 public:
  IndexedWriter(const Profile& profile, uint64_t offset) : profile_(profile), offset_(offset) {
    for (const Record& record : profile.records) {
      for (const Allocation& allocation : record.allocations) places_.emplace(allocation.stack, 0);
      for (const CallSite& site : record.call_sites) places_.emplace(site.stack, 0);
    }
  }

  std::string write() && {
    const uint32_t version = profile_.version;
    if (version >= since::kVersionWord) append_fixed<uint64_t>(bytes_, version);
    const size_t header = bytes_.size();
    constexpr size_t kOffsetsInHeader[kNewestIndexedVersion + 1] = {3, 3, 5, 3, 4};
    bytes_.append(8 * kOffsetsInHeader[version], '\0');
    if (version >= since::kCalleesAndData) append_summary();
    append_fixed<uint64_t>(bytes_, profile_.schema.size());
    for (const Field field : profile_.schema)
      append_fixed<uint64_t>(bytes_, std::to_underlying(field));

    const std::vector<uint64_t> offsets =
        version >= since::kStackArray ? append_arrays() : append_tables();
    std::memcpy(&bytes_[header], offsets.data(), 8 * offsets.size());
    return std::move(bytes_);
  }

 private:
  uint64_t here() const { return offset_ + bytes_.size(); }

  void append_summary() {
    const ContextSummary summary = summarize(profile_);
    // LLVM calls no context hot unless it is told to.
    const uint64_t figures[] = {summary.contexts,     summary.cold_contexts, 0,
                                summary.largest_cold, summary.largest_warm,  0};
    append_fixed<uint32_t>(bytes_, std::size(figures));
    for (const uint64_t figure : figures) append_fixed(bytes_, figure);
  }

  static void append_frame(const Frame& frame, std::string& bytes) {
    append_fixed(bytes, frame.id);
    append_fixed(bytes, frame.line_offset);
    append_fixed(bytes, frame.column);
    append_fixed<uint8_t>(bytes, frame.is_inlined ? 1 : 0);
  }

  void append_frame_ids(StackId stack, std::string& bytes) const {
    for (const FrameId frame : profile_.stacks.frames_of(stack))
      append_fixed<uint64_t>(bytes, frame);
  }

  void append_stack(StackId stack, std::string& bytes) const {
    if (profile_.version >= since::kStackArray) return append_fixed(bytes, places_.at(stack));
    if (profile_.version >= since::kStackTable) return append_fixed<uint64_t>(bytes, stack);
    append_fixed<uint64_t>(bytes, profile_.stacks.nodes()[stack].depth);
    append_frame_ids(stack, bytes);
  }

  std::string record_bytes(const Record& record) const {
    std::string bytes;
    append_fixed<uint64_t>(bytes, record.allocations.size());
    for (const Allocation& allocation : record.allocations) {
      append_stack(allocation.stack, bytes);
      for (size_t index = 0; index < profile_.schema.size(); ++index)
        bytes.append(reinterpret_cast<const char*>(&allocation.values[index]),
                     spec_of(profile_.schema[index]).bytes);
    }
    append_fixed<uint64_t>(bytes, record.call_sites.size());
    for (const CallSite& site : record.call_sites) {
      append_stack(site.stack, bytes);
      if (profile_.version < since::kCalleesAndData) continue;
      append_fixed<uint64_t>(bytes, site.callees.size());
      for (const uint64_t callee : site.callees) append_fixed(bytes, callee);
    }
    return bytes;
  }

  uint64_t append_records() {
    HashItems items;
    for (const Record& record : profile_.records)
      items.emplace_back(record.function, record_bytes(record));
    return append_hash_table(std::move(items), KeyLength::Stated, offset_, bytes_);
  }

  std::vector<uint64_t> append_tables() {
    std::vector<uint64_t> offsets{append_records(), here()};
    HashItems frames;
    for (const Frame& frame : profile_.stacks.frames())
      append_frame(frame, frames.emplace_back(frames.size(), "").second);
    offsets.push_back(append_hash_table(std::move(frames), KeyLength::Stated, offset_, bytes_));
    if (profile_.version < since::kStackTable) return offsets;

    HashItems stacks;
    for (const auto& [stack, place] : places_)
      append_frame_ids(stack, stacks.emplace_back(stack, "").second);
    offsets.push_back(here());
    offsets.push_back(append_hash_table(std::move(stacks), KeyLength::Implied, offset_, bytes_));
    return offsets;
  }

  /// A jump leads forward, to callers that are there already, so the array is built from its end.
  void append_stack_array() {
    const auto& nodes = profile_.stacks.nodes();
    std::vector<int32_t> backwards;
    // From the end, and from 1. 0 for a frame that is not there yet.
    std::vector<size_t> place_of_node(nodes.size());
    for (auto& [stack, place] : places_) {
      std::vector<StackId> unwritten;
      StackId known = stack;
      for (; known != kEmptyStack && place_of_node[known] == 0; known = nodes[known].callers)
        unwritten.push_back(known);
      if (known != kEmptyStack)
        backwards.push_back(-static_cast<int32_t>(backwards.size() + 1 - place_of_node[known]));
      for (auto node = unwritten.rbegin(); node != unwritten.rend(); ++node) {
        backwards.push_back(static_cast<int32_t>(nodes[*node].frame));
        place_of_node[*node] = backwards.size();
      }
      backwards.push_back(static_cast<int32_t>(nodes[stack].depth));
      place = static_cast<uint32_t>(backwards.size());
    }
    for (auto& [stack, place] : places_) place = static_cast<uint32_t>(backwards.size()) - place;
    for (auto word = backwards.rbegin(); word != backwards.rend(); ++word)
      append_fixed(bytes_, *word);
  }

  std::vector<uint64_t> append_arrays() {
    for (const Frame& frame : profile_.stacks.frames()) append_frame(frame, bytes_);
    std::vector<uint64_t> offsets{here()};
    append_stack_array();
    offsets.push_back(here());
    offsets.push_back(append_records());
    if (profile_.data_accesses) {
      offsets.push_back(here());
      append_data_accesses(*profile_.data_accesses, bytes_);
    }
    return offsets;
  }

  const Profile& profile_;
  uint64_t offset_;
  /// The stacks that records have, each with its place in the array of version 3.
  std::map<StackId, uint32_t> places_;
  std::string bytes_;
};

}  // namespace

std::string write_indexed(const Profile& profile, uint64_t offset) {
  return IndexedWriter(profile, offset).write();
}

}  // namespace proflens::heap
