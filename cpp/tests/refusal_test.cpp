#include "tests/support/merging.hpp"
#include "tests/support/programs.hpp"

namespace proflens::testing {
namespace {

TEST(ChosenConsumer, RefusesWhatItsLlvmProfdataWould) {
  RawProfile late_names = numbered_program(2);
  late_names.names_section->insert(0, 3, '\0');
  RawProfile continuous{
      .flags = flags::kIr, .records = {{.name = "f", .calls = {{}}}}, .value_data = false};
  std::string large_bitmap = "f\n1\n1\n5\n$256\n";
  for (int i = 0; i < 256; ++i) large_bitmap += "0\n";
  const std::tuple<std::string, std::string, std::string> cases[] = {
      {build(late_names).bytes, "22", "its names begin with zero bytes"},
      {build(continuous).bytes, "19", "its value data is missing"},
      {gzip(build(numbered_program(2))), "22", "it does not unpack gzip"},
      {indexed_file({{"f"}}, flags::kIr | flags::kMemProf, 11).bytes, "18",
       "it does not read MemProf version 3"},
      {"\xef\xbb\xbf:ir\nf\n1\n1\n5\n", "22",
       "it begins with a byte order mark, or with other bytes that are not ASCII"},
      {"f\n1\n1\n5 \n", "22", "line 4 has stray white space"},
      {"f\r1\r1\r5\r", "22", "its lines end in carriage returns alone"},
      {":ir\n:instrument_loop_entries\nf\n1\n1\n5\n", "19",
       "it does not know the header line `:instrument_loop_entries`"},
      {"f\n1\n1\n5\n$1\n1\n", "17", "it does not know MC/DC bitmaps"},
      {large_bitmap, "22", "a bitmap has more than 255 bytes"},
      {"f\n1\n1\n5\n1\n2\n1\n0\n", "18", "it does not know vtable sites"},
      {"f\n1\n1\n5\n$s1g\n1\n1\n5\n", "18",
       "it takes a name that begins with `$`, as Swift's do, for the size of a bitmap"}};
  for (const auto& [bytes, llvm, obstacle] : cases) {
    EXPECT_FALSE(examine_bytes(bytes).findings.reaches(Severity::Error)) << obstacle;
    expect_reason(examine_bytes(bytes, llvm), InstrReason::ReaderRefuses,
                  std::string("the llvm-profdata of LLVM ")
                      .append(llvm)
                      .append(" refuses this file, because ")
                      .append(obstacle))
        .advising("proflens merge --llvm " + llvm);
    MergeOptions options = for_llvm(llvm);
    options.drop_memprof = true;
    EXPECT_EQ(reasons_of(examine_bytes(run_merge({bytes}, options).bytes, llvm)), Ids{})
        << obstacle;
  }
}

TEST(ChosenConsumer, TakesWhatItsLlvmProfdataWould) {
  for (const char* text : {"f\r\n1\r\n1\r\n5\r\n", "f g \n1\n1\n5\n", "# a comment \n\nf\n1\n1\n5"})
    EXPECT_EQ(reasons_of(examine_bytes(text, "22")), Ids{}) << text;
  EXPECT_EQ(reasons_of(examine_bytes("f\n1\n1\n5\n$s1g\n1\n1\n5\n", "17")), Ids{});
}

TEST(ChosenConsumer, IsOfferedAConversionOnlyIfThatWorks) {
  const auto offers = [](const File& file, const char* llvm) {
    return examine_bytes(file, llvm).findings.kept().at(0).find_fact("converts_for") != nullptr;
  };
  EXPECT_TRUE(offers(raw_file({{"f"}}, 0, 8), "19"));
  EXPECT_TRUE(offers(indexed_file({{"f"}}), "14"));
  EXPECT_FALSE(offers(raw_file({{"f"}}), "3.8"));
  EXPECT_FALSE(offers(raw_file({{"f"}}).with("Version", 12), "22"));
}

}  // namespace
}  // namespace proflens::testing
