#include "tests/support/mapping_builder.hpp"

#include "base/bytes/leb128.hpp"
#include "coverage/segments.hpp"
#include "instr/formats/name_block.hpp"
#include "workspace/measuring.hpp"

namespace proflens::testing {
namespace {

template <typename T>
void put(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void put_numbers(std::string& bytes, std::span<const uint64_t> numbers) {
  for (const uint64_t number : numbers) append_uleb128(bytes, number);
}

std::string mapping_of(const MappedFunction& function) {
  std::string bytes;
  append_uleb128(bytes, function.regions.size());
  bytes.append(function.regions.size(), '\1');
  append_uleb128(bytes, function.expressions.size());
  for (const Row& expression : function.expressions) put_numbers(bytes, expression);
  for (const auto& regions : function.regions) {
    append_uleb128(bytes, regions.size());
    for (uint64_t line = 0; const Row& region : regions) {
      const auto range = std::span(region).last(4);
      put_numbers(bytes, std::span(region).first(region.size() - 4));
      put_numbers(bytes, Row{range[0] - std::exchange(line, range[0]), range[1],
                             range[2] - range[0], range[3]});
    }
  }
  return bytes;
}

}  // namespace

ObjectFile mapped(const std::vector<MappedFunction>& functions, const std::string& build_id) {
  std::string units;
  std::string records;
  std::string names;
  for (const MappedFunction& function : functions) {
    std::string files;
    put_numbers(files, Row{2, 6 + function.file.size(), 0, 4});
    files += "/src";
    append_uleb128(files, function.file.size());
    files += function.file;
    for (const size_t field : {size_t{0}, files.size(), size_t{0}, size_t{6}})
      put(units, static_cast<uint32_t>(field));
    units += files + std::string(padding_to_8(files.size()), '\0');

    const std::string mapping = mapping_of(function);
    put(records, name_ref_of(function.name));
    put(records, static_cast<uint32_t>(mapping.size()));
    put(records, function.hash);
    put(records, name_ref_of(files));
    records += mapping;
    records.append(padding_to_8(records.size()), '\0');
    names += plain_name_block(function.name);
  }
  return {{{"__llvm_prf_cnts", "counters"},
           {"__llvm_prf_names", names},
           {"__llvm_covmap", units},
           {"__llvm_covfun", records}},
          build_id};
}

Measurement measured(const std::vector<GivenProgram>& programs, const Inputs& profiles,
                     const MeasureOptions& options, bool are_found) {
  ProgramSet set;
  for (int number = 0; const GivenProgram& program : programs) {
    set.add(std::to_string(++number), program.is_found,
            [&program] { return std::make_unique<BytesInMemory>(program.bytes); });
  }
  std::vector<GivenProfile> given;
  for (char name = 'a'; const Input& profile : profiles) {
    const auto signature = signature_of(as_bytes(profile.bytes));
    given.push_back({std::string(1, name++),
                     are_found && !(signature && signature->format == Format::Raw),
                     [&profile](Buffer&) { return as_bytes(profile.bytes); }});
  }
  return measure(std::move(set), std::move(given), {}, options);
}

std::string counts(const std::string& name, uint64_t hash, const Row& counters,
                   const std::vector<uint8_t>& bitmap) {
  std::string text =
      name + "\n" + std::to_string(hash) + "\n" + std::to_string(counters.size()) + "\n";
  for (const uint64_t count : counters) text += std::to_string(count) + "\n";
  if (!bitmap.empty()) text += "$" + std::to_string(bitmap.size()) + "\n";
  for (const uint8_t byte : bitmap) text += std::to_string(byte) + "\n";
  return text + "\n";
}

std::map<uint32_t, uint64_t> line_counts(const Measurement& measurement, coverage::FileIndex file) {
  std::map<uint32_t, uint64_t> lines;
  if (!measurement.coverage || file >= measurement.coverage->files.size()) return lines;
  const auto segments = segments_of(*measurement.coverage, file);
  for (const coverage::LineRun& run : lines_of(segments)) {
    for (uint32_t line = run.first; run.is_mapped && line <= run.last; ++line)
      lines[line] = run.count;
  }
  return lines;
}

}  // namespace proflens::testing
