#include "base/bytes/quick_inflate.hpp"

#include <gtest/gtest.h>
#include <zlib.h>

#include <optional>
#include <random>

namespace proflens {
namespace {

/// `flush_at` ends a block there, without the empty stored block of other flushes.
std::string deflated(std::string plain, int level, int strategy = Z_DEFAULT_STRATEGY,
                     size_t flush_at = 0) {
  z_stream stream{};
  EXPECT_EQ(deflateInit2(&stream, level, Z_DEFLATED, 15, 8, strategy), Z_OK);
  std::string packed(2 * plain.size() + 200, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(plain.data());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  stream.avail_in = static_cast<uInt>(flush_at);
  if (flush_at > 0) deflate(&stream, Z_BLOCK);
  stream.avail_in = static_cast<uInt>(plain.size() - flush_at);
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

/// Both buffers have no byte to spare, so that AddressSanitizer sees a step outside.
std::optional<std::string> quickly(std::string_view packed, size_t size) {
  const std::vector<uint8_t> exact(packed.begin(), packed.end());
  std::vector<uint8_t> plain(size + kInflateSlack);
  if (!quick_inflate(exact, plain.data(), size)) return std::nullopt;
  return std::string(as_text(Bytes(plain).first(size)));
}

std::optional<std::string> by_zlib(std::string_view packed, size_t size) {
  std::string plain(size, '\0');
  uLongf written = size;
  uLong read = packed.size();
  const int status =
      uncompress2(reinterpret_cast<Bytef*>(plain.data()), &written, as_bytes(packed).data(), &read);
  if (status != Z_OK || written != size || read != packed.size()) return std::nullopt;
  return plain;
}

/// Letters of very unequal frequency, for long codes, and repeats of every length and distance.
std::string name_like(std::mt19937& random, size_t size) {
  std::string text;
  while (text.size() < size) {
    if (text.empty() || random() % 4 != 0) {
      text += static_cast<char>(0xff - 8 * std::countr_zero(random() | 1U << 20) - random() % 8);
      continue;
    }
    const size_t distance = 1 + random() % std::min(text.size(), size_t{2} << random() % 15);
    for (size_t left = 3 + random() % (random() % 16 == 0 ? 300 : 12); left > 0; --left) {
      text += text[text.size() - distance];
    }
  }
  return text.substr(0, size);
}

TEST(QuickInflate, ReadsFixedAndDynamicBlocksOfEveryLevel) {
  std::mt19937 random(1);
  for (int level = 1; level <= 9; ++level) {
    for (const size_t size : {0, 1, 31, 32, 33, 700, 5000, 40'000}) {
      const std::string plain = name_like(random, size);
      for (const int strategy : {Z_DEFAULT_STRATEGY, Z_FIXED, Z_FILTERED, Z_RLE, Z_HUFFMAN_ONLY}) {
        const std::string packed = deflated(plain, level, strategy, size < 5000 ? 0 : size / 3);
        // zlib stores what is too short to gain from a code.
        const bool is_stored = size < 700 && (packed[2] & 6) == 0;
        ASSERT_EQ(quickly(packed, size), is_stored ? std::nullopt : std::optional(plain))
            << level << " " << size << " " << strategy;
      }
    }
  }
}

TEST(QuickInflate, ChecksumsLongRunsOfTheLargestByte) {
  const std::string plain(300'000, '\xff');
  EXPECT_EQ(quickly(deflated(plain, 9), plain.size()), plain);
}

TEST(QuickInflate, LeavesStoredBlocksToZlib) {
  std::mt19937 random(2);
  const std::string plain = name_like(random, 500);
  EXPECT_EQ(quickly(deflated(plain, 0), plain.size()), std::nullopt);
  EXPECT_EQ(by_zlib(deflated(plain, 0), plain.size()), plain);
}

TEST(QuickInflate, RefusesAnotherSizeACutAndATail) {
  std::mt19937 random(3);
  const std::string plain = name_like(random, 1500);
  for (const int strategy : {Z_DEFAULT_STRATEGY, Z_FIXED}) {
    const std::string packed = deflated(plain, 9, strategy, 1000);
    ASSERT_EQ(quickly(packed, plain.size()), plain);
    for (const size_t size : {0, 1, 1000, 1499, 1501}) EXPECT_FALSE(quickly(packed, size)) << size;
    for (size_t size = 0; size < packed.size(); ++size) {
      ASSERT_FALSE(quickly(packed.substr(0, size), plain.size())) << size;
    }
    EXPECT_FALSE(quickly(packed + packed.substr(packed.size() - 4), plain.size()));
  }
}

TEST(QuickInflate, AcceptsNoDamageThatZlibRefuses) {
  std::mt19937 random(4);
  const std::string plain = name_like(random, 800);
  for (const int strategy : {Z_DEFAULT_STRATEGY, Z_FIXED}) {
    const std::string packed = deflated(plain, 6, strategy);
    for (size_t bit = 0; bit < 8 * packed.size(); ++bit) {
      std::string damaged = packed;
      damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
      if (bit % 5 == 0) damaged[random() % damaged.size()] = static_cast<char>(random());
      const auto found = quickly(damaged, plain.size());
      ASSERT_TRUE(!found || found == by_zlib(damaged, plain.size())) << bit;
    }
  }
}

}  // namespace
}  // namespace proflens
