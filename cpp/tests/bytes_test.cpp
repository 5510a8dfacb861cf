#include <gtest/gtest.h>

#include <random>

#include "base/bytes/buffer.hpp"
#include "base/bytes/cursor.hpp"
#include "base/bytes/md5.hpp"
#include "base/bytes/sink.hpp"
#include "base/names/name_table.hpp"

namespace proflens {
namespace {

std::optional<uint64_t> uleb128(std::string_view bytes) {
  return Cursor(as_bytes(bytes), {0, bytes.size()}).read_uleb128();
}

TEST(Md5, GivesTheDigestsOfRfc1321) {
  std::string digits;
  for (int i = 0; i < 8; ++i) digits += "1234567890";
  const std::pair<std::string, uint64_t> first_halves[] = {
      {"", 0xd41d8cd98f00b204},
      {"a", 0x0cc175b9c0f1b6a8},
      {"abc", 0x900150983cd24fb0},
      {"message digest", 0xf96b697d7cb7938d},
      {"abcdefghijklmnopqrstuvwxyz", 0xc3fcd3d76192e400},
      {"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 0xd174ab98d277d9f5},
      {digits, 0x57edf4a22be3c955}};
  for (const auto& [text, half] : first_halves) EXPECT_EQ(name_ref_of(text), std::byteswap(half));
}

TEST(Md5, PadsOnBothSidesOfABlockBoundary) {
  // From another implementation.
  const std::pair<size_t, uint64_t> first_halves[] = {
      {55, 0x04364420e25c512f},  {56, 0x668a72d5ba17f08e}, {63, 0x7dc2ca208106a2f7},
      {64, 0xc1bb4f81d892b2d5},  {65, 0x1bc932052302d074}, {119, 0xab347a5f68c8a443},
      {120, 0xfb98667f98096de9}, {128, 0xd69cb61a6ee87200}};
  for (const auto& [size, half] : first_halves) {
    EXPECT_EQ(name_ref_of(std::string(size, 'x')), std::byteswap(half)) << size;
  }
}

TEST(Md5, LanesAgreeWithOneAtATime) {
  std::mt19937 random(1);
  std::vector<std::string> texts;
  for (size_t i = 0; i < 300; ++i) {
    // Every length, in an order that lets lanes finish at different times.
    for (char& c : texts.emplace_back(i * 67 % 300, ' ')) c = static_cast<char>(random());
  }
  for (const size_t count : {0, 1, 7, 8, 9, 16, 17, 300}) {
    const std::vector<std::string_view> names(texts.data(), texts.data() + count);
    std::vector<uint64_t> refs(count);
    name_refs_of(names, refs);
    for (size_t i = 0; i < count; ++i)
      ASSERT_EQ(refs[i], name_ref_of(names[i])) << count << " " << i;
  }
}

TEST(Cursor, ReadsEitherByteOrderAtAnyAlignment) {
  const Bytes bytes = as_bytes("\xff\x01\x02\x03\x04");
  EXPECT_EQ(Cursor(bytes, {1, 4}).read<uint32_t>(), 0x04030201U);
  EXPECT_EQ(Cursor(bytes, {1, 4}, ByteOrder::Big).read<uint32_t>(), 0x01020304U);
}

TEST(Cursor, DoesNotMultiplyDeclaredSizes) {
  const Cursor cursor(as_bytes("sixteen bytes..."), {0, 16});
  EXPECT_TRUE(cursor.has(2, 8));
  EXPECT_FALSE(cursor.has(3, 8));
  EXPECT_FALSE(cursor.has((uint64_t{1} << 61) + 1, 8));
}

TEST(Cursor, ReadsUleb128UpTo64Bits) {
  const std::string nine(9, '\xff');
  EXPECT_EQ(uleb128("\x7f"), 127U);
  EXPECT_EQ(uleb128("\xac\x02"), 300U);
  EXPECT_EQ(uleb128(nine + "\x01"), UINT64_MAX);
  EXPECT_EQ(uleb128(nine + "\x02"), std::nullopt);
  EXPECT_EQ(uleb128(nine + "\x81\x01"), std::nullopt);
  EXPECT_EQ(uleb128("\x80"), std::nullopt);
}

TEST(Buffer, KeepsItsContentWhenItGrowsOrCannot) {
  Buffer buffer;
  ASSERT_TRUE(buffer.resize(1));
  buffer.data()[0] = 42;
  ASSERT_TRUE(buffer.resize(1 << 20));
  EXPECT_FALSE(buffer.resize(UINT64_MAX));
  EXPECT_EQ(buffer.size(), 1U << 20);
  EXPECT_EQ(buffer.bytes()[0], 42);
}

TEST(Sink, KeepsTheOrderOfSmallAndLargeWrites) {
  const std::string large(1 << 20, 'x');
  const std::string medium(200'000, 'y');
  EXPECT_EQ(
      collect([&](Sink& out) { out << "a" << large << UINT64_MAX << medium << medium << ""; }),
      "a" + large + "18446744073709551615" + medium + medium);
}

TEST(NameTable, KeepsIdsAndTextsAsItGrows) {
  NameTable table;
  EXPECT_EQ(table.find(1), kNoName);
  const std::string_view first = table.text(table.intern("0"));
  for (NameId id = 0; id < 5000; ++id) ASSERT_EQ(table.intern(std::to_string(id)), id);
  for (NameId id = 0; id < 5000; ++id) ASSERT_EQ(table.find(name_ref_of(std::to_string(id))), id);
  EXPECT_EQ(first, "0");
  EXPECT_EQ(table.text_of_ref(name_ref_of("5000")), "");
}

}  // namespace
}  // namespace proflens
