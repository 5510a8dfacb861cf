#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/merging.hpp"
#include "tests/support/object_builder.hpp"
#include "workspace/measurement.hpp"

// Programs with coverage mappings, written number by number.
namespace proflens::testing {

using Row = std::vector<uint64_t>;

constexpr uint64_t counter(uint64_t index) { return index << 2 | 1; }
constexpr uint64_t difference(uint64_t expression) { return expression << 2 | 2; }
constexpr uint64_t sum(uint64_t expression) { return expression << 2 | 3; }
constexpr uint64_t expansion(uint64_t file_id) { return file_id << 3 | 4; }
inline constexpr uint64_t kSkipped = 16;
inline constexpr uint64_t kBranch = 32;
inline constexpr uint64_t kDecision = 40;
inline constexpr uint64_t kCondition = 48;

struct MappedFunction {
  std::string name;
  uint64_t hash = 1;
  /// For each file id its regions: the head and its fields, then line, column, end line, end
  /// column.
  std::vector<std::vector<Row>> regions;
  std::vector<Row> expressions;
  std::string file = "a.c";
};

ObjectFile mapped(const std::vector<MappedFunction>& functions, const std::string& build_id = "");

class BytesInMemory : public ByteSource {
 public:
  explicit BytesInMemory(std::string_view bytes) : bytes_(bytes) {}
  uint64_t size() const override { return bytes_.size(); }
  Result<Bytes> read(ByteRange range) override { return slice(as_bytes(bytes_), range); }

 private:
  std::string_view bytes_;
};

struct GivenProgram {
  GivenProgram(const ObjectFile& object, bool found = false)
      : bytes(elf(object)), is_found(found) {}
  GivenProgram(std::string content, bool found = false)
      : bytes(std::move(content)), is_found(found) {}

  std::string bytes;
  bool is_found;
};

/// The programs are named "1", "2" and so on.
Measurement measured(const std::vector<GivenProgram>& programs, const Inputs& profiles,
                     const MeasureOptions& options = {}, bool are_found = false);

/// A front-end profile with one record, as text.
std::string counts(const std::string& name, uint64_t hash, const Row& counters,
                   const std::vector<uint8_t>& bitmap = {});

/// The count of each mapped line of a file.
std::map<uint32_t, uint64_t> line_counts(const Measurement& measurement,
                                         coverage::FileIndex file = 0);

}  // namespace proflens::testing
