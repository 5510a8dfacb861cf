#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/diagnostics/limits.hpp"
#include "heap/formats/data_accesses.hpp"
#include "heap/formats/hash_table.hpp"
#include "heap/formats/indexed.hpp"
#include "heap/formats/versions.hpp"
#include "heap/reasons.hpp"

namespace proflens::heap {
namespace {

class IndexedReader {
 public:
  IndexedReader(Bytes file, ByteRange section)
      : file_(file), section_(section), in_(decoder_at(section.offset)) {}

  Result<Profile> read() && {
    // Version 0 has no version word, and begins with an offset into the section.
    if (const auto first = Decoder(in_).fixed<uint64_t>(); first < section_.offset) {
      if (in_.fixed<uint64_t>() > kNewestIndexedVersion) {
        return fail(Diagnostic(HeapReason::UnknownVersion)
                        .at(kMemProfSection, {section_.offset, 8})
                        .with("format", "indexed")
                        .with("version", first)
                        .with("known", "0 to " + std::to_string(kNewestIndexedVersion)));
      }
      profile_.version = static_cast<uint32_t>(first);
    }
    TRY(profile_.version >= since::kStackArray ? read_arrays() : read_tables());
    return std::move(profile_);
  }

 private:
  /// An offset outside the section leaves a fault in the decoder.
  Decoder decoder_at(uint64_t offset) const {
    const auto end = section_.end() == file_.size() ? Decoder::End::OfFile : Decoder::End::Stated;
    Decoder in(file_, section_, kMemProfSection, HeapReason::Malformed, end);
    in.take(offset - section_.offset);
    return in;
  }

  Decoder read_offset() { return decoder_at(in_.fixed<uint64_t>()); }

  void read_schema() {
    for (auto left = in_.fixed<uint64_t>(); left > 0 && in_.is_sound(); --left) {
      const uint64_t start = in_.offset();
      const auto number = in_.fixed<uint64_t>();
      const auto field = static_cast<Field>(number);
      if (number == 0 || number > std::size(kFields) ||
          std::ranges::count(profile_.schema, field) > 0)
        return in_.reject(start, "its schema has a field that is unknown, or has one twice");
      profile_.schema.push_back(field);
    }
  }

  static Frame read_frame(Decoder& in) {
    return {in.fixed<uint64_t>(), in.fixed<uint32_t>(), in.fixed<uint32_t>(),
            in.fixed<uint8_t>() != 0};
  }

  /// Versions 0 to 2.
  Result<> read_tables() {
    const Decoder record_table = read_offset();
    Decoder frames = read_offset();
    read_hash_table(frames, read_offset(), KeyLength::Stated,
                    [&](uint64_t id, uint64_t) { frames_[id] = read_frame(frames); });
    TRY(in_.outcome());
    TRY(frames.outcome());
    if (profile_.version >= since::kStackTable) {
      Decoder stacks = read_offset();
      read_hash_table(stacks, read_offset(), KeyLength::Implied, [&](uint64_t id, uint64_t size) {
        stacks_[id] = read_frame_ids(stacks, size / 8);
      });
      TRY(stacks.outcome());
    }
    read_schema();
    return read_records(record_table);
  }

  /// Versions 3 and 4.
  Result<> read_arrays() {
    const Decoder stacks = read_offset();
    const Decoder records = read_offset();
    const Decoder record_table = read_offset();
    if (profile_.version >= since::kCalleesAndData) {
      if (const auto offset = in_.fixed<uint64_t>(); offset != 0) {
        Decoder data = decoder_at(offset);
        profile_.data_accesses = read_data_accesses(data);
        TRY(data.outcome());
      }
      in_.take(8 * uint64_t{in_.fixed<uint32_t>()});  // A summary of what follows.
    }
    read_schema();
    TRY(stacks.outcome());
    TRY(records.outcome());
    frame_array_ = in_.take(stacks.offset() - in_.offset());
    stack_array_ = in_.take(records.offset() - in_.offset());
    stacks_by_place_.resize(stack_array_.size() / 4);
    return read_records(record_table);
  }

  Result<> read_records(const Decoder& table) {
    read_hash_table(in_, table, KeyLength::Stated, [&](uint64_t function, uint64_t) {
      Record& record = profile_.records.emplace_back(Record{function});
      repeat([&] {
        Allocation& allocation = record.allocations.emplace_back(Allocation{read_stack()});
        for (const Field field : profile_.schema)
          allocation.values.push_back(spec_of(field).bytes == 4 ? in_.fixed<uint32_t>()
                                                                : in_.fixed<uint64_t>());
      });
      repeat([&] {
        CallSite& site = record.call_sites.emplace_back(CallSite{read_stack()});
        if (profile_.version >= since::kCalleesAndData)
          repeat([&] { site.callees.push_back(in_.fixed<uint64_t>()); });
      });
    });
    return in_.outcome();
  }

  void repeat(const auto& read) {
    for (auto left = in_.fixed<uint64_t>(); left > 0 && in_.is_sound(); --left) read();
  }

  static bool is_within_limit(Decoder& in, uint64_t depth) {
    if (depth > limits::kStackFrames) {
      in.stop(Diagnostic(HeapReason::StackTooDeep)
                  .at(kMemProfSection, {in.offset(), 0})
                  .with("limit", limits::kStackFrames));
    }
    return in.is_sound();
  }

  StackId read_frame_ids(Decoder& in, uint64_t depth) {
    if (!in.need(depth, 8) || !is_within_limit(in, depth)) return kEmptyStack;
    std::vector<FrameId> frames;
    for (; depth > 0 && in.is_sound(); --depth) {
      const auto frame = frames_.find(in.fixed<uint64_t>());
      if (frame != frames_.end()) {
        frames.push_back(profile_.stacks.intern(frame->second));
      } else {
        in.reject(in.offset() - 8, "a stack has a frame that the file lacks");
      }
    }
    return profile_.stacks.intern(frames);
  }

  StackId read_stack() {
    const uint64_t start = in_.offset();
    if (profile_.version < since::kStackTable) return read_frame_ids(in_, in_.fixed<uint64_t>());
    std::optional<StackId> stack;
    if (profile_.version >= since::kStackArray) {
      stack = stack_in_array(in_.fixed<uint32_t>());
    } else if (const auto found = stacks_.find(in_.fixed<uint64_t>()); found != stacks_.end()) {
      stack = found->second;
    }
    if (!stack) in_.reject(start, "a record has a stack that the file lacks");
    return stack.value_or(kEmptyStack);
  }

  /// A length, and then the numbers of frames, among which a negative one jumps forward to callers
  /// that another stack has too. Those are followed only once.
  std::optional<StackId> stack_in_array(uint64_t place) {
    const size_t size = stacks_by_place_.size();
    const auto word_at = [&](uint64_t at) {
      return int64_t{load<int32_t>(&stack_array_[static_cast<size_t>(4 * at)])};
    };
    if (place >= size || word_at(place) < 0 || !is_within_limit(in_, word_at(place)))
      return std::nullopt;
    auto depth = static_cast<uint64_t>(word_at(place));
    std::vector<size_t> unseen;
    StackId stack = kEmptyStack;
    for (; depth > 0; --depth) {
      ++place;
      if (place < size && word_at(place) < 0) place -= word_at(place);
      if (place >= size ||
          static_cast<uint64_t>(word_at(place)) >= frame_array_.size() / kFrameBytes)
        return std::nullopt;
      stack = stacks_by_place_[static_cast<size_t>(place)];
      if (stack != kEmptyStack) break;
      unseen.push_back(static_cast<size_t>(place));
    }
    if (profile_.stacks.nodes()[stack].depth != depth) return std::nullopt;
    for (auto at = unseen.rbegin(); at != unseen.rend(); ++at) {
      Decoder frame(frame_array_, {word_at(*at) * kFrameBytes, kFrameBytes}, kMemProfSection,
                    HeapReason::Malformed);
      stack = stacks_by_place_[*at] =
          profile_.stacks.push(stack, profile_.stacks.intern(read_frame(frame)));
    }
    return stack;
  }

  Bytes file_;
  ByteRange section_;
  Decoder in_;
  Profile profile_;
  // By their ids, up to version 2.
  std::map<uint64_t, Frame> frames_;
  std::map<uint64_t, StackId> stacks_;
  // From version 3.
  Bytes frame_array_;
  Bytes stack_array_;
  std::vector<StackId> stacks_by_place_;
};

}  // namespace

Result<Profile> read_indexed(Bytes file, ByteRange section) {
  return IndexedReader(file, section).read();
}

}  // namespace proflens::heap
