#include <algorithm>

#include "tests/support/expect.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

File raw(uint32_t version) { return build(RawProfile{.version = version, .records = {{"f"}}}); }

File indexed(uint32_t version) {
  return build(IndexedProfile{.version = version, .records = {{"f"}}});
}

std::string joined(const std::vector<ToolchainReleases>& toolchains) {
  std::string text;
  for (const auto& [name, releases] : toolchains) text += std::string(name) + " " + releases + "; ";
  return text;
}

TEST(Versions, TheMismatchComesBeforeAnUnknownFlagAndDamage) {
  File header{.order = ByteOrder::Big};
  for (const uint64_t word :
       std::initializer_list<uint64_t>{0xff6c70726f667281, 0x0001000000000008, 0, 2, 0, 3, 0, 16,
                                       0x100040000, 0x200040000, 0}) {
    header.put(word, 8);
  }
  const Examination file = examine_bytes(header, "22");
  EXPECT_EQ(reasons_of(file), (Ids{"raw-older-than-tool", "unknown-flag", "truncated"}));
  expect_reason(file, InstrReason::RawOlderThanTool,
                "raw profile version mismatch: found 8, expected 10: the file is older than LLVM "
                "22, which reads only its own raw version")
      .at(Section::Header, {8, 8})
      .with_facts({{"version", "8"},
                   {"tool_reads", "10"},
                   {"tool", "22"},
                   {"older", "file"},
                   {"converts_for", "22"},
                   {"writers", "14 to 17"},
                   {"rust_writers", "1.60 to 1.77"},
                   {"tool_peers", "19 to 22"}})
      .known_to_llvm_as("raw_profile_version_mismatch")
      .advising("the llvm-profdata of LLVM 14 to 17");
  expect_reason(file, InstrReason::UnknownFlag,
                "the version word has a flag that no LLVM release up to 23 defines: bit 48 (mask "
                "0x0001000000000000)");
  expect_reason(file, FileReason::Truncated,
                "the file is cut short in the data section: it ends at offset 88, missing at least "
                "136 bytes");
  EXPECT_EQ(entry_of(Code::RawVersionMismatch).manual_page, "compatibility");
}

TEST(Versions, AToolOlderThanARawFileLeavesTheProfileReadable) {
  const Examination file = examine_bytes(raw(10), "18");
  EXPECT_EQ(content_of(file, {"raw-newer-than-tool"}), "f 0x1 [1]\n");
  expect_reason(file, InstrReason::RawNewerThanTool,
                "raw profile version mismatch: found 10, expected 9: the tool, LLVM 18, is older "
                "than the file, and reads only its own raw version")
      .advising("use the llvm-profdata and llvm-cov of LLVM 19 to 22")
      .advising("for Rust 1.82 to 1.98");
}

TEST(Versions, AnIndexedFileIsReadByLaterReleasesOnly) {
  EXPECT_EQ(reasons_of(examine_bytes(indexed(13), "22")), Ids{});
  EXPECT_EQ(reasons_of(examine_bytes(indexed(1), "23")), Ids{});
  expect_reason(examine_bytes(indexed(13), "21"), InstrReason::IndexedNewerThanTool,
                "indexed profile version is too new: found 13, expected 12 or lower: the tool, "
                "LLVM 21, is older than the file")
      .advising("of LLVM 22 and later")
      .known_to_llvm_as("unsupported_version");
}

TEST(Versions, AreJudgedAsSoonAs16BytesExist) {
  EXPECT_EQ(reasons_of(examine_bytes(raw(8).cut(15), "22")), Ids{"truncated"});
  EXPECT_EQ(reasons_of(examine_bytes(raw(8).cut(16), "22")),
            (Ids{"raw-older-than-tool", "truncated"}));
  EXPECT_EQ(reasons_of(examine_bytes(indexed(14).cut(16), "22")),
            (Ids{"indexed-newer-than-tool", "truncated"}));
}

TEST(Versions, FlagsAreNoPartOfThem) {
  const File file = raw(10).with("Version", flags::kIr | flags::kLoopEntries | 10);
  EXPECT_EQ(reasons_of(examine_bytes(file, "22")), Ids{});
}

TEST(Versions, EachOneInAFileIsJudgedOnce) {
  const Examination file = examine_bytes(raw(10).bytes + raw(8).bytes + raw(8).bytes, "22");
  ASSERT_EQ(reasons_of(file),
            (Ids{"raw-older-than-tool", "appended-profiles", "foreign-part", "repeated-runs"}));
  EXPECT_EQ(file.findings.kept()[0].range, (ByteRange{raw(10).size() + 8, 8}));
}

TEST(Versions, OneFromTheFutureIsRefusedByName) {
  expect_fault(raw(11).with("Version", 12), InstrReason::FutureVersion,
               "raw version 12 is newer than this release of proflens, which reads up to version "
               "11 (LLVM 23)")
      .at(Section::Header, {8, 8});
  expect_fault(indexed(14).with("Version", 15), InstrReason::FutureVersion,
               "indexed version 15 is newer than this release of proflens, which reads up to "
               "version 14 (LLVM 23)");
  const Examination file = examine_bytes(raw(11).with("Version", 12), "22");
  ASSERT_EQ(reasons_of(file), (Ids{"raw-newer-than-tool", "future-version"}));
  expect_well_worded(file.findings.kept()[0]);
}

TEST(Versions, ARetiredOneIsRefusedWithItsOrigin) {
  const std::pair<int, std::string> origins[] = {{0, "no release of LLVM"},
                                                 {1, "LLVM 3.5 to 3.7"},
                                                 {2, "LLVM 3.8"},
                                                 {3, "a development build of LLVM"},
                                                 {6, "a development build of LLVM"}};
  for (const auto& [version, origin] : origins) {
    expect_fault(raw(4).with("Version", version), InstrReason::RetiredVersion,
                 "raw version " + std::to_string(version) +
                     " is not read by proflens: it was written by " + origin);
  }
}

TEST(Releases, AreFoundByAnySpellingOfTheirNumber) {
  for (const auto [name, release] : {std::pair("22", "22"),
                                     {"22.1.8", "22"},
                                     {"23.0.0git", "23"},
                                     {"3.9", "3.9"},
                                     {"3.9.1", "3.9"},
                                     {"4.0", "4"}}) {
    ASSERT_NE(find_release(name), nullptr) << name;
    EXPECT_EQ(find_release(name)->llvm, release);
  }
  for (const char* name : {"", "2", "3", "220", "24", "22x", "-22"}) {
    EXPECT_EQ(find_release(name), nullptr) << name;
  }
}

TEST(Releases, NeverGoBackInVersion) {
  EXPECT_TRUE(std::ranges::is_sorted(all_releases(), {}, &Release::raw));
  EXPECT_TRUE(std::ranges::is_sorted(all_releases(), {}, &Release::indexed));
}

TEST(Releases, EachOneSince39AcceptsItsOwnFilesAndSoDoWe) {
  for (const Release* release = find_release("3.9"); release <= &newest_release(); ++release) {
    EXPECT_EQ(content_of(examine_bytes(raw(release->raw), release->llvm)), "f 0x1 [1]\n");
    EXPECT_EQ(content_of(examine_bytes(indexed(release->indexed), release->llvm)), "f 0x1 [1]\n");
  }
}

TEST(Releases, NameTheToolchainsThatWriteAndRead) {
  const std::string raw9 = "LLVM 18; Rust 1.78 to 1.81; NDK r27; ";
  EXPECT_EQ(joined(toolchains_writing(Format::Raw, 9)), raw9);
  EXPECT_EQ(joined(toolchains_reading(Format::Raw, 9)), raw9);
  EXPECT_EQ(joined(toolchains_writing(Format::Indexed, 4)), "LLVM 3.9 to 5; ");
  EXPECT_EQ(joined(toolchains_reading(Format::Indexed, 7)),
            "LLVM 12 and later; Rust 1.52 and later; NDK r26 and later; ");
  EXPECT_EQ(joined(toolchains_writing(Format::Raw, 6)), "");
  EXPECT_EQ(joined(toolchains_reading(Format::Indexed, 15)), "");
}

}  // namespace
}  // namespace proflens::testing
