// A small raw file must not decode to a vast profile, in one part or in many.
#include "base/bytes/leb128.hpp"
#include "base/diagnostics/limits.hpp"
#include "instr/doctor/name_recovery.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/merging.hpp"
#include "tests/support/raw_builder.hpp"

namespace proflens::testing {
namespace {

constexpr uint64_t kAllowance = 1 << 20;

std::string times(size_t count, const std::string& part) {
  std::string bytes;
  while (count-- > 0) bytes += part;
  return bytes;
}

std::string with_unstored_sites(size_t sites) {
  RawProfile profile{.records = {{.name = "f", .counters = {9}}}, .value_data = false};
  profile.records[0].sizes.resize(sites);
  return build(profile).bytes;
}

std::string with_counters_shared_by(uint64_t records) {
  const File one =
      build(RawProfile{.version = 5, .records = {{"f", 1, std::vector<uint64_t>(1000, 1)}}});
  const ByteRange data = one.at("data");
  return one.with("NumData", records)
      .bytes.insert(data.offset, times(records - 1, one.bytes.substr(data.offset, data.length)));
}

std::string with_a_name_of(size_t size) {
  return build(RawProfile{.records = {{std::string(size, 'f')}}, .compress_names = true}).bytes;
}

TEST(Expansion, ValueSitesWithoutTheirData) {
  const std::string first = times(16, with_unstored_sites(65535));
  const size_t size = first.size() + with_unstored_sites(1).size();
  const size_t room = kAllowance + size - size_t{16} * 65535;
  EXPECT_TRUE(examine_bytes(first + with_unstored_sites(room)).profile);
  expect_fault(first + with_unstored_sites(room + 1), InstrReason::TooManyValueSites,
               "the records declare " + std::to_string(kAllowance + size + 1) +
                   " value sites, which is too many for a file of " + std::to_string(size) +
                   " bytes");
}

TEST(Expansion, SalvageHasOneAllowanceOfValueSites) {
  const std::string bytes = times(200, with_unstored_sites(65535));
  const Examination read = examine_bytes(bytes);
  ASSERT_TRUE(read.salvage);
  EXPECT_LE(read.salvage->profile.sites.size(), kAllowance + bytes.size());
}

TEST(Expansion, RecordsThatAllClaimTheSameCounters) {
  // As for a weak symbol.
  EXPECT_EQ(reasons_of(examine_bytes(with_counters_shared_by(2))), Ids{});
  expect_fault(with_counters_shared_by(200), InstrReason::RecordsOverlap,
               "the records overlap: between them they claim 1600000 bytes of counters and "
               "bitmaps, and the file has 8000");
}

TEST(Expansion, PartsShareOneAllowanceOfCountersEvenIfTheirProgramIsKnown) {
  const std::string part = with_counters_shared_by(100);
  const MergeOutcome merged = run_merge({part, part + part, part});
  EXPECT_EQ(merged.input(0).status, InputStatus::Merged);
  expect_reason(merged.input(1).findings, InstrReason::RecordsOverlap,
                "the records overlap: between them they claim 1600000 bytes of counters and "
                "bitmaps, and the file has 16000");
}

TEST(Expansion, NamesOfAppendedProfiles) {
  // It declares all that one profile may have, packed into 1 MiB that is no zlib stream.
  std::string block;
  append_uleb128(block, limits::kInflatedNameBytes);
  append_uleb128(block, 1 << 20);
  block.append(1 << 20, 'x');
  const std::string last = build(RawProfile{.records = {{"f"}}, .names_section = block}).bytes;
  EXPECT_FALSE(std::ranges::contains(reasons_of(examine_bytes(with_a_name_of(8 << 20) + last)),
                                     "appended-names-too-large"));
  const std::string over = with_a_name_of(9 << 20) + last;
  expect_fault(over, InstrReason::AppendedNamesTooLarge,
               "the function names of the appended profiles inflate past the limit of " +
                   std::to_string((1 << 30) + 8 * over.size()) + " bytes for a file of this size");
}

TEST(Expansion, RecoveredNamesComeFromOneBudget) {
  NameTable names;
  uint64_t budget = 1500;
  for (const char letter : {'a', 'b', 'c'}) {
    recover_names(as_bytes(name_block({std::string(1000, letter)}, true)), names, budget);
  }
  size_t recovered = 0;
  for (NameId id = 0; id < names.size(); ++id) recovered += names.text(id).size();
  EXPECT_GE(recovered, 1000U);
  EXPECT_LE(recovered, 1500U);
}

}  // namespace
}  // namespace proflens::testing
