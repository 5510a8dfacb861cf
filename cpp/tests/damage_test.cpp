#include <random>

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/wording.hpp"
#include "instr/report/show.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/samples.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens::testing {
namespace {

std::string cut_message(std::string_view section, uint64_t size, uint64_t missing) {
  return "the file is cut short in the " + std::string(section) + " section: it ends at offset " +
         std::to_string(size) + ", missing at least " + counted(missing, "byte");
}

TEST(Truncation, NamesEachSectionOfARawFile) {
  const File file = build(full_raw_profile());
  // The header gives the size of all but the value data.
  const uint64_t declared = file.at("value-data").offset;
  for (const Section section :
       {Section::BinaryIds, Section::Data, Section::Counters, Section::Bitmap,
        Section::UniformCounters, Section::Names, Section::VTables, Section::VTableNames}) {
    const ByteRange range = file.at(std::string(name_of(section)));
    for (const uint64_t size : {range.offset, range.end() - 1}) {
      expect_fault(file.cut(size), FileReason::Truncated,
                   cut_message(name_of(section), size, declared - size))
          .at(section, {size, 0})
          .with_facts({{"missing", std::to_string(declared - size)},
                       {"section_start", std::to_string(range.offset)},
                       {"section_end", std::to_string(range.end())}})
          .known_to_llvm_as("bad_header");
    }
  }
  expect_fault(file.cut(100), FileReason::Truncated,
               "the file is cut short in the header section: it ends at offset 100, missing at "
               "least 52 bytes")
      .at(Section::Header, {100, 0});
  expect_fault(file.cut(file.size() - 1), FileReason::Truncated,
               cut_message("value-data", file.size() - 1, 1))
      .known_to_llvm_as("too_large");
}

TEST(Truncation, CountsTheSmallestValueDataThatTheRecordsAllow) {
  const File file = build(RawProfile{
      .records = {{.name = "f", .calls = {{}}}, {.name = "g", .calls = {{}}, .sizes = {{}}}}});
  const uint64_t size = file.at("value-data").offset + 4;
  expect_fault(file.cut(size), FileReason::Truncated, cut_message("value-data", size, 24 + 40 - 4))
      .known_to_llvm_as("truncated");
}

TEST(Truncation, NamesEachSectionOfAnIndexedFile) {
  const File file = build(full_indexed_profile());
  const uint64_t declared = file.at("traces").offset + 8;
  for (const Section section :
       {Section::Summary, Section::Records, Section::HashTable, Section::Trailing}) {
    const uint64_t size = file.at(std::string(name_of(section))).offset + 1;
    expect_fault(file.cut(size), FileReason::Truncated,
                 cut_message(name_of(section), size, declared - size))
        .at(section, {size, 0});
  }
  expect_fault(file.cut(20), FileReason::Truncated, cut_message("header", 20, 52));
  expect_fault(file.cut(file.size() - 3), FileReason::Truncated,
               cut_message("trailing", file.size() - 3, 3));
}

/// Every prefix is `truncated` at its end, by no more than is missing, unless it is `usable`.
void expect_prefixes_truncated(const std::string& whole, const std::set<uint64_t>& usable = {}) {
  // One byte of gzip's two is no sign of it.
  for (uint64_t size = is_gzip(as_bytes(whole)) ? 2 : 1; size < whole.size(); ++size) {
    SCOPED_TRACE(size);
    const Examination file = examine_bytes(whole.substr(0, size));
    ASSERT_EQ(file.profile.has_value(), usable.contains(size));
    if (file.profile) continue;
    const Diagnostic& fault = *file.findings.first_error();
    ASSERT_EQ(fault.code(), Code::Truncated) << message_of(fault);
    ASSERT_EQ(fault.range, (ByteRange{size, 0}));
    const auto missing = std::get<uint64_t>(fault.find_fact("missing")->value);
    ASSERT_GE(missing, 1U);
    ASSERT_LE(missing, whole.size() - size);
  }
}

TEST(EveryPrefix, OfARawFile) {
  for (const uint32_t version : {4, 5, 7, 8, 9, 10, 11}) {
    for (const auto [pointer_size, order] :
         {std::pair(8, ByteOrder::Little), {4, ByteOrder::Big}}) {
      SCOPED_TRACE(version);
      RawProfile profile = full_raw_profile(version);
      profile.pointer_size = pointer_size;
      profile.order = order;
      profile.compress_names = order == ByteOrder::Big;
      const File file = build(profile);
      expect_prefixes_truncated(file.bytes, {file.at("value-data").offset});
    }
  }
}

TEST(EveryPrefix, OfTwoRawProfilesInOneFile) {
  const File file = build(RawProfile{.records = {{"f"}}});
  expect_prefixes_truncated(file.bytes + file.bytes, {file.size()});
}

TEST(EveryPrefix, OfAnIndexedFile) {
  for (uint32_t version = 1; version <= 14; ++version) {
    SCOPED_TRACE(version);
    IndexedProfile profile = full_indexed_profile(version);
    // There the MemProf section is the last, and has no stated size.
    if (version == 8) profile.flags &= ~flags::kMemProf;
    expect_prefixes_truncated(build(profile).bytes);
  }
}

TEST(EveryPrefix, OfAGzipFile) { expect_prefixes_truncated(gzip(build(full_raw_profile()))); }

/// Whatever the bytes, there is a profile or an error, and every report on it can be written.
void expect_an_answer(const Inspection& file) {
  ASSERT_TRUE(file.profile || file.findings.reaches(Severity::Error));
  for (const Diagnostic& diagnostic : file.findings.kept()) {
    expect_well_worded(diagnostic);
    if (diagnostic.range && !file.info.gzipped) {
      EXPECT_LE(diagnostic.range->end(), file.size) << message_of(diagnostic);
    }
    Diagnostic shared = diagnostic;
    std::erase_if(shared.facts, [](const Fact& fact) { return fact.is_private; });
    for (const Fact& fact : shared.facts) {
      if (const auto* text = std::get_if<std::string>(&fact.value)) {
        EXPECT_FALSE(text->contains("secret")) << fact.name;
      }
    }
    EXPECT_FALSE(message_of(shared).contains("secret"));
  }

  uint64_t written = 0;
  Sink out([&](Bytes bytes) { written += bytes.size(); });
  TerminalReport(out, false).write_file(file);
  if (file.profile) {
    write_show(file,
               {.all_functions = true,
                .counts = true,
                .topn = 1,
                .ic_targets = true,
                .memop_sizes = true,
                .show_vtables = true,
                .detailed_summary = true,
                .binary_ids = true,
                .temporal_profile_traces = true},
               out);
  }
  out.flush();
  EXPECT_GT(written, 0U);
}

TEST(EveryPrefix, OfATextFile) {
  const std::string_view text = full_text_profile();
  for (size_t size = 1; size < text.size(); ++size) {
    SCOPED_TRACE(size);
    expect_an_answer(examine_bytes(text.substr(0, size)));
  }
}

std::string mutated(std::string bytes, std::mt19937_64& random) {
  constexpr uint64_t kEdges[] = {0,          1,          7,          0xff,         0x7fffffff,
                                 0xffffffff, 1ULL << 32, 1ULL << 63, ~uint64_t{7}, ~uint64_t{0}};
  for (uint64_t edits = 1 + random() % 3; edits > 0 && bytes.size() > 16; --edits) {
    const size_t at = random() % (bytes.size() - 8);
    const uint64_t edge = kEdges[random() % std::size(kEdges)];
    switch (random() % 5) {
      case 0: bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8); break;
      case 1: bytes[at] = static_cast<char>(random()); break;
      case 2: std::memcpy(&bytes[at / 4 * 4], &edge, random() % 2 == 0 ? 4 : 8); break;
      case 3: bytes.erase(at, 1 + random() % 8); break;
      default: bytes.insert(at, bytes.substr(random() % bytes.size(), 8));
    }
  }
  return bytes;
}

TEST(Mutation, GivesAProfileOrAnErrorAndKeepsNamesPrivate) {
  RawProfile narrow = full_raw_profile(7);
  narrow.pointer_size = 4;
  narrow.order = ByteOrder::Big;
  RawProfile temporal = full_raw_profile(10);
  temporal.flags |= flags::kTemporal | flags::kByteCoverage;
  temporal.compress_names = true;
  const std::string seeds[] = {build(full_raw_profile()).bytes,
                               build(narrow).bytes,
                               build(temporal).bytes + build(full_raw_profile(4)).bytes,
                               build(full_indexed_profile()).bytes,
                               build(full_indexed_profile(1)).bytes,
                               build(full_indexed_profile(11)).bytes,
                               std::string(full_text_profile()),
                               gzip(full_text_profile())};
  std::mt19937_64 random(1);
  std::set<Reason> reached;
  for (const std::string& seed : seeds) {
    for (int round = 0; round < 1000; ++round) {
      const std::string bytes = mutated(seed, random);
      const Inspection file = examine_bytes(bytes, round % 2 == 0 ? "" : "19");
      expect_an_answer(file);
      ASSERT_FALSE(HasFailure()) << to_hex(as_bytes(bytes));
      for (const Diagnostic& diagnostic : file.findings.kept()) reached.insert(diagnostic.reason);
    }
  }
  EXPECT_GT(reached.size(), 40U) << "the mutations no longer get far into the files";
}

}  // namespace
}  // namespace proflens::testing
