#include "tests/support/programs.hpp"

#include "base/diagnostics/wording.hpp"

namespace proflens::testing {
namespace {

std::vector<std::string> split(const std::string& text) {
  const auto lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

uint64_t word_at(const File& file, const std::string& place) {
  return load<uint64_t>(as_bytes(file.bytes).data() + file.at(place).offset);
}

}  // namespace

std::vector<Record> numbered_functions(size_t count, uint64_t run) {
  std::vector<Record> records;
  records.reserve(count);
  for (uint64_t i = 0; i < count; ++i) {
    records.push_back(
        {"f" + std::to_string(i), 0x0abcdef012345600 + i, {i + 1, 1000 * run + 7, 10}});
  }
  return records;
}

RawProfile numbered_program(size_t functions, uint64_t run, uint32_t version) {
  RawProfile profile{
      .version = version, .records = numbered_functions(functions, run), .names_section = ""};
  for (size_t first = 0; first < functions; first += 10) {
    std::vector<std::string> names;
    for (size_t i = first; i < std::min(functions, first + 10); ++i)
      names.push_back(profile.records[i].name);
    *profile.names_section += name_block(names, true);
  }
  return profile;
}

File numbered_indexed(size_t functions, uint32_t version) {
  return build(IndexedProfile{.version = version,
                              .records = numbered_functions(functions),
                              .buckets = 512,
                              .summary = {functions}});
}

std::string with_mixed_records(uint32_t version, const std::vector<uint32_t>& compiled_for,
                               uint64_t pointer_size) {
  const auto program = [&](uint32_t as) {
    RawProfile profile = numbered_program(compiled_for.size(), 0, as);
    profile.pointer_size = pointer_size;
    return build(profile);
  };
  const File host = program(version);
  File data;
  for (size_t i = 0; i < compiled_for.size(); ++i) {
    const std::string name = "f" + std::to_string(i);
    const bool is_relative = compiled_for[i] >= 8;
    const uint64_t base =
        is_relative == (version >= 8) ? word_at(host, "CountersDelta") : 0x55550000;
    const uint64_t offset = host.at(name + ".counters").offset - host.at("counters").offset;
    const File object =
        program(compiled_for[i])
            .with(name + ".CounterPtr", base + offset - (is_relative ? data.size() : 0));
    data.put_bytes(as_text(slice(as_bytes(object.bytes), object.at(name + ".record"))));
  }
  // The runtime rounds up to whole records, and copies whatever follows them in memory.
  const uint64_t stride = host.at("f0.record").length;
  data.bytes.append((stride - data.size() % stride) % stride, '\x5a');
  return host.with("NumData", data.size() / stride)
      .bytes.replace(host.at("data").offset, host.at("data").length, data.bytes);
}

std::vector<std::string> salvaged_lines(Examination file) {
  if (!file.salvage) return {};
  file.salvage->conclude();
  return split(dump(file.salvage->profile));
}

std::vector<std::string> lines_of(std::string_view bytes) {
  const Examination file = examine_bytes(bytes);
  EXPECT_TRUE(file.profile);
  return file.profile ? split(dump(*file.profile)) : std::vector<std::string>();
}

}  // namespace proflens::testing
