// What is found in each kind of file that holds compiled code.
#include <random>

#include "program/program.hpp"
#include "program/reasons.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/object_builder.hpp"
#include "tests/support/record.hpp"
#include "workspace/roles.hpp"

namespace proflens::testing {
namespace {

using namespace std::string_literals;
using namespace program;
using Texts = std::vector<std::string>;

/// The sections with this purpose, each after the name of its member if it has one.
Result<Texts> read_all(StoredFile& file, std::string_view purpose) {
  Texts found;
  for (const Image& image : TRY(read_images(file))) {
    for (const Content& content : TRY(contents_of(image, file, purpose)))
      found.push_back(
          (image.member.empty() ? "" : image.member + ": ").append(as_text(content.bytes)));
  }
  return found;
}

Texts texts_in(const std::string& bytes, std::string_view purpose) {
  StoredFile file(bytes);
  return read_all(file, purpose).value_or(Texts{"unreadable"});
}

Findings fault_of(const std::string& bytes) {
  StoredFile file(bytes);
  Findings findings;
  if (auto read = read_all(file, kCoverageMapping); !read) findings.add(std::move(read.error()));
  return findings;
}

Image image_of(const std::string& bytes) {
  StoredFile file(bytes);
  return read_images(file).value().at(0);
}

ObjectFile object_with(const std::string& mapping) {
  return {.sections = {{"__llvm_covmap", mapping}}, .is_linked = false};
}

std::vector<ObjectFile::Section> members() {
  return {{"a.o", elf(object_with("odd"))},
          {"notes.txt", "no object"},
          {"lib.rmeta", elf(object_with("metadata"))},
          {"a/name of many letters.o", mach_o(object_with("even"))}};
}

const Texts kInMembers = {"a.o: odd", "a/name of many letters.o: even"};

TEST(Container, SaysItsWidthOrderAndAddresses) {
  const ObjectFile object{.sections = {{"__llvm_prf_names", "names", 0x1234}}};
  const Image narrow = image_of(elf(object, false, ByteOrder::Big));
  EXPECT_EQ(narrow.pointer_size, 4);
  EXPECT_EQ(narrow.order, ByteOrder::Big);
  EXPECT_EQ(narrow.sections[0].address, 0x1234U);
  EXPECT_EQ(image_of(mach_o(object)).sections[0].address, 0x1234U);
  EXPECT_EQ(image_of(mach_o(object)).pointer_size, 8);
  EXPECT_EQ(image_of(coff_object(object)).pointer_size, 4);
}

TEST(Container, KnowsItsArchitectureByLlvmsNames) {
  EXPECT_TRUE(is_architecture(image_of(elf({})), "x86_64"));
  EXPECT_FALSE(is_architecture(image_of(elf({})), "i386"));
  EXPECT_TRUE(is_architecture(image_of(coff_object({})), "i686"));
  EXPECT_TRUE(is_architecture(image_of(mach_o({})), "arm64"));
  EXPECT_TRUE(is_architecture(image_of(mach_o({})), "aarch64"));
  const Image variant = image_of(mach_o({}).replace(8, 1, "\2"));
  EXPECT_TRUE(is_architecture(variant, "arm64e"));
  EXPECT_FALSE(is_architecture(variant, "arm64"));
}

TEST(Container, ForWindowsLosesTheLinkersMarkAndPadding) {
  const std::string bytes =
      portable_executable({.sections = {{".lprfn", "\0names"s}, {".lcovmap", "\0map"s}}});
  StoredFile file(bytes);
  const Content names = contents_of(image_of(bytes), file, kNames).value().at(0);
  EXPECT_EQ(as_text(names.bytes), "names");
  EXPECT_EQ(names.address, 0x1'4000'1001U);
  EXPECT_EQ(bytes.substr(names.offset, 5), "names");
  EXPECT_EQ(texts_in(bytes, kCoverageMapping), Texts{"\0map"s});
}

TEST(Container, ThatIsAnObjectGivesASectionForEachFunctionInFewReads) {
  ObjectFile object{.sections = {1000, {".lcovfun$M", "f"}}};
  object.sections.push_back({".lcovfun$M", "last"});
  for (const bool is_big : {false, true}) {
    StoredFile file(coff_object(object, is_big));
    const Texts found = read_all(file, kCoverageRegions).value();
    ASSERT_EQ(found.size(), 1001U);
    EXPECT_EQ(found.back(), "last");
    EXPECT_LT(file.reads, 10U);
  }
}

TEST(Container, ForWasmHasItsNamesInADataSegment) {
  for (const bool is_packed : {false, true}) {
    const std::string names = name_block({"f", "g"}, is_packed) + name_block({"h"}, is_packed);
    const std::vector<ObjectFile::Section> segments = {
        {".rodata", "\5\0hello, world"s}, {".data", "\2\2ab"}, {"__llvm_prf_names", names}};
    ObjectFile object = object_with("map");
    EXPECT_EQ(texts_in(wasm_module(object, segments), kNames), Texts{names});
    object.is_linked = true;
    EXPECT_EQ(texts_in(wasm_module(object, segments), kNames), Texts{names});
    EXPECT_EQ(texts_in(wasm_module(object, segments, false), kNames), Texts{names});
    EXPECT_EQ(texts_in(wasm_module({}, segments, false), kNames), Texts{});
  }
}

TEST(Container, RefusesAMappingThatIsCompressed) {
  expect_reason(fault_of(elf({.sections = {{"__llvm_covmap", "packed", 0, true}}})),
                ProgramReason::CompressedSection,
                "the section with the program's coverage mapping is compressed, and proflens "
                "inflates only debug info");
}

TEST(Archive, OfEachStyleHasAnImageForEachObject) {
  for (const ArchiveStyle style : {ArchiveStyle::Gnu, ArchiveStyle::Bsd, ArchiveStyle::Coff}) {
    const std::string library = archive(members(), style);
    EXPECT_EQ(role_of("lib.a", as_bytes(library), true), Role::Program);
    EXPECT_EQ(texts_in(library, kCoverageMapping), kInMembers);
    EXPECT_EQ(texts_in(universal({library}), kCoverageMapping), kInMembers);
  }
  EXPECT_EQ(texts_in("!<arch>\n", kCoverageMapping), Texts{});
}

TEST(Archive, ThatIsThinOpensItsMembersOrNamesTheMissingOne) {
  const std::string library = archive(members(), ArchiveStyle::Thin);
  StoredFile file(library);
  std::deque<StoredFile> objects;
  for (const auto& member : members())
    file.neighbours[member.name] = &objects.emplace_back(member.content);
  EXPECT_EQ(read_all(file, kCoverageMapping).value(), kInMembers);
  expect_reason(
      fault_of(library), ProgramReason::MemberMissing,
      "this thin archive holds only the paths of its members, and one cannot be opened: a.o");
}

TEST(Archive, ThatIsDamagedNamesTheMember) {
  const std::string bad = elf({}).replace(4, 1, "\7");
  expect_reason(fault_of(archive({{"bad.o", bad}}, ArchiveStyle::Gnu)), ProgramReason::Malformed,
                "the file begins like a program, but its ELF header names no known width or byte "
                "order, in its member bad.o");
  const std::string whole = archive({{"a.o", std::string(100, 'x')}}, ArchiveStyle::Gnu);
  expect_reason(
      fault_of(whole.substr(0, 230)), ProgramReason::CutShort,
      "the program is probably cut short: it has 230 bytes, but a member ends at offset 304");
}

TEST(Container, WithAnyBytesChangedIsReadWithinItsFileOrRefused) {
  const ObjectFile object = object_with("map");
  const std::vector<ObjectFile::Section> segments = {
      {".data", "data"}, {"__llvm_prf_names", name_block({"f"}, false)}};
  std::mt19937 random(15);
  for (const std::string& whole :
       {archive(members(), ArchiveStyle::Gnu), archive(members(), ArchiveStyle::Bsd),
        universal({archive(members(), ArchiveStyle::Coff)}), coff_object(object),
        coff_object(object, true), wasm_module(object, segments),
        wasm_module(object, segments, false)}) {
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
      std::string bytes = whole;
      for (int changes = 0; changes < 3; ++changes)
        bytes[random() % bytes.size()] = static_cast<char>(random() % 3 == 0 ? '9' : random());
      if (round % 5 == 0) bytes.resize(random() % bytes.size());
      // The file stops the program at a read past its end.
      StoredFile file(bytes);
      const auto read = read_all(file, round % 2 == 0 ? kNames : kCoverageMapping);
      if (!read) expect_well_worded(read.error());
      refused += read ? 0 : 1;
    }
    EXPECT_GT(refused, 40);
    EXPECT_LT(refused, 400);
  }
}

}  // namespace
}  // namespace proflens::testing
