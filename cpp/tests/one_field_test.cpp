#include <random>

#include "base/diagnostics/wording.hpp"
#include "instr/doctor/reading.hpp"
#include "tests/support/damage.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

// Evidence before a story: one damaged field must not be put down to two compilers, two processes,
// a lost sector or a text conversion, unless the message says "probably".

std::vector<File> subjects() {
  std::vector<File> files = {build(full_indexed_profile(7)), build(full_indexed_profile(14)),
                             numbered_indexed(4)};
  for (const uint32_t version : {4, 5, 7, 8, 9, 10, 11}) {
    files.push_back(build(full_raw_profile(version)));
    for (const size_t functions : {1, 5}) {
      RawProfile program = numbered_program(functions, 0, version);
      files.push_back(build(program));
      program.pointer_size = 4;
      // A library's profile follows.
      files.emplace_back(build(program)).bytes += build(program).bytes;
    }
  }
  return files;
}

/// Two for each field, so that the test stays quick.
std::vector<uint64_t> values_for(uint64_t old, std::mt19937_64& random) {
  const std::array<uint64_t, 8> values = {0,
                                          old + 1,
                                          old - 1,
                                          old + 8,
                                          old - 8,
                                          old ^ uint64_t{1} << random() % 32,
                                          uint64_t{1} << 20,
                                          random()};
  return {values[random() % 4], values[4 + random() % 4]};
}

TEST(OneDamagedField, GetsNoStoryStatedAsFact) {
  std::mt19937_64 random(12);
  std::map<Reason, uint64_t> seen;
  for (const File& whole : subjects()) {
    for (const auto& [place, field] : whole.places) {
      if (field.length == 0 || field.length > 8 || place == "Magic") continue;
      uint64_t old = 0;
      std::memcpy(&old, &whole.bytes[field.offset], field.length);
      for (const uint64_t value : values_for(old, random)) {
        const std::string bytes = whole.patched(field, value).bytes;
        const Reading reading = read_strictly(as_bytes(bytes));
        const Examination file = examine_bytes(bytes);
        const Diagnostic* const error = file.findings.first_error();
        if (error == nullptr) continue;
        ++seen[error->reason];
        const bool is_readers_own =
            reading.stopped_by(error->reason) || reading.findings.has(error->code());
        const bool is_true = error->reason == InstrReason::WrongVersionWord && place == "Version";
        const bool tells_story = !is_readers_own || error->code() == Code::ZeroedData;
        EXPECT_TRUE(!tells_story || is_true || message_of(*error).contains("probably"))
            << place << " = " << value << " in a file of " << whole.size() << ": "
            << message_of(*error);
        if (error->reason == InstrReason::WrongHeaderField)
          EXPECT_EQ(salvaged_lines(examine_bytes(bytes)), lines_of(whole)) << place;
      }
    }
  }
  EXPECT_GT(seen.size(), 25U);
  EXPECT_GT(seen[InstrReason::WrongHeaderField], 100U);
}

TEST(MovedNames, WithoutLogLinesAreOnlyProbablyFromOtherBytes) {
  const File whole = build(numbered_program(5));
  expect_cause(
      examine_bytes(std::string(whole.bytes).insert(whole.at("f2.counters").offset, 16, '\x01')),
      InstrReason::SectionMoved,
      "other bytes probably came into the profile: its names section stands 16 bytes later than "
      "the header says");
}

TEST(OneDamagedField, OfTheHeaderIsNamedWithTheValueThatFits) {
  const File whole = build(numbered_program(5));
  expect_cause(examine_bytes(whole.with("NumCounters", 1 << 20)), InstrReason::WrongHeaderField,
               "a field of the header is probably damaged: NumCounters is 1048576, but the file "
               "reads whole with 15")
      .at(Section::Header, whole.at("NumCounters"));
  expect_cause(
      examine_bytes(whole.with("NumData", 0)), InstrReason::WrongHeaderField,
      "a field of the header is probably damaged: NumData is 0, but the file reads whole with 5");
}

}  // namespace
}  // namespace proflens::testing
