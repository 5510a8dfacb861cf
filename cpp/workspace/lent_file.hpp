#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "input/byte_source.hpp"
#include "program/correlation/correlator.hpp"

namespace proflens {

/// A file of the page's, which the core reads when it needs to.
struct LentFile {
  std::string name;
  uint64_t size = 0;
  bool is_found = false;
  std::function<Result<>(uint64_t offset, std::span<uint8_t> into)> read_into;

  /// The bytes live in the buffer.
  Result<Bytes> read(ByteRange range, Buffer& buffer) const;
  Result<Bytes> read_whole(Buffer& buffer) const { return read({0, size}, buffer); }
  std::unique_ptr<ByteSource> open() const;
};

/// The programs that hold the records of runs with only counters. At first there are none.
class LentPrograms : public raw::RecordSource {
 public:
  void replace(std::span<const LentFile> programs);

  Result<const raw::RecordSections*> records_for(
      const raw::Part& part, std::span<const std::string> binary_ids) const override {
    return correlators_.back().records_for(part, binary_ids);
  }

 private:
  std::vector<std::unique_ptr<ByteSource>> files_;
  /// The last one answers. Open profiles may still refer to the records of the others.
  std::deque<program::Correlator> correlators_{1};
};

}  // namespace proflens
