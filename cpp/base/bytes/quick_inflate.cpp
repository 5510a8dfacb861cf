#include "base/bytes/quick_inflate.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/bytes/simd.hpp"

// Deflate as RFC 1951 defines it, without stored blocks and incomplete codes.
namespace proflens {
namespace {

constexpr unsigned kLongestCode = 15;
constexpr unsigned kEndOfBlock = 256;
constexpr unsigned kLiteralSymbols = 288;
constexpr unsigned kDistanceSymbols = 32;

/// Reads bits, lowest first. Past the end it reads zeros, and `bytes_used` shows it.
class BitReader {
 public:
  explicit BitReader(Bytes bytes) : bytes_(bytes) {}

  /// Makes at least 56 bits available.
  [[gnu::always_inline]] void refill() {
    uint64_t word = 0;
    if (next_ + 8 <= bytes_.size()) [[likely]] {
      word = load<uint64_t>(bytes_.data() + next_);
    } else {
      for (size_t i = next_; i < bytes_.size(); ++i) word |= uint64_t{bytes_[i]} << 8 * (i - next_);
    }
    bits_ |= word << count_;
    next_ += (63 - count_) / 8;
    count_ |= 56;
  }

  uint32_t peek(unsigned count) const { return static_cast<uint32_t>(bits_) & ((1U << count) - 1); }
  void skip(unsigned count) {
    bits_ >>= count;
    count_ -= count;
  }
  uint32_t take(unsigned count) {
    const uint32_t value = peek(count);
    skip(count);
    return value;
  }
  size_t bytes_used() const { return next_ - count_ / 8; }

 private:
  Bytes bytes_;
  size_t next_ = 0;
  uint64_t bits_ = 0;
  unsigned count_ = 0;
};

/// What a symbol stands for, and the length of its code.
struct Entry {
  static constexpr uint8_t kLiteral = 0x80;
  static constexpr uint8_t kEnd = 0x40;
  static constexpr uint8_t kInvalid = 0x20;

  /// 0 in a table: the code is longer than its index.
  uint8_t code_bits;
  /// How many bits follow to be added to `base`, or one of the marks above.
  uint8_t extra_bits;
  uint16_t base;
};

constexpr auto kLiteralMeanings = [] {
  std::array<Entry, kLiteralSymbols> meanings{};
  for (uint16_t byte = 0; byte < kEndOfBlock; ++byte) meanings[byte] = {0, Entry::kLiteral, byte};
  meanings[kEndOfBlock].extra_bits = Entry::kEnd;
  unsigned base = 3;
  for (unsigned i = 0; i < 28; ++i) {
    const unsigned extra = i < 8 ? 0 : i / 4 - 1;
    meanings[257 + i] = {0, static_cast<uint8_t>(extra), static_cast<uint16_t>(base)};
    base += 1U << extra;
  }
  meanings[285].base = 258;
  meanings[286].extra_bits = meanings[287].extra_bits = Entry::kInvalid;
  return meanings;
}();

constexpr auto kDistanceMeanings = [] {
  std::array<Entry, kDistanceSymbols> meanings{};
  unsigned base = 1;
  for (unsigned i = 0; i < 30; ++i) {
    const unsigned extra = i < 4 ? 0 : i / 2 - 1;
    meanings[i] = {0, static_cast<uint8_t>(extra), static_cast<uint16_t>(base)};
    base += 1U << extra;
  }
  return meanings;  // The last two have the distance 0, which no copy accepts.
}();

template <unsigned IndexBits>
class HuffmanCode {
 public:
  /// False unless the lengths make a complete code.
  bool build(Bytes lengths, const Entry* meanings) {
    counts_ = {};
    for (const uint8_t length : lengths) {
      if (length != 0) ++counts_[length];
    }
    std::array<uint16_t, kLongestCode + 2> starts{};
    unsigned space = 0;
    for (unsigned length = 1; length <= kLongestCode; ++length) {
      starts[length + 1] = static_cast<uint16_t>(starts[length] + counts_[length]);
      space = 2 * space + counts_[length];
    }
    if (space != 1U << kLongestCode) return false;
    for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
      if (lengths[symbol] == 0) continue;
      Entry& entry = sorted_[starts[lengths[symbol]]++] = meanings[symbol];
      entry.code_bits = lengths[symbol];
    }

    // The table doubles for each length. Codes count up from their last bit, the index's highest.
    table_[0] = {};
    const Entry* next = sorted_.data();
    for (unsigned length = 1, index = 0; length <= IndexBits; ++length) {
      const unsigned half = 1U << (length - 1);
      std::copy_n(table_.data(), half, table_.data() + half);
      for (unsigned left = counts_[length]; left > 0; --left) {
        table_[index] = *next++;
        const unsigned carry = std::bit_floor(~index & (2 * half - 1));
        index = (index & (carry - 1)) | carry;
      }
    }
    return true;
  }

  [[gnu::always_inline]] Entry read(BitReader& in) const {
    Entry entry = table_[in.peek(IndexBits)];
    if (entry.code_bits == 0) [[unlikely]]
      entry = find_long(in.peek(kLongestCode));
    in.skip(entry.code_bits);
    return entry;
  }

 private:
  [[gnu::noinline]] Entry find_long(uint32_t bits) const {
    unsigned passed = 0;
    unsigned rank = 0;  // Among the codes of this length and the prefixes of longer ones.
    for (unsigned length = 1;; ++length, bits >>= 1) {
      rank = 2 * rank + (bits & 1);
      if (rank < counts_[length]) return sorted_[passed + rank];
      rank -= counts_[length];
      passed += counts_[length];
    }
  }

  std::array<Entry, size_t{1} << IndexBits> table_;
  std::array<Entry, kLiteralSymbols> sorted_;
  std::array<uint16_t, kLongestCode + 1> counts_;
};

struct BlockCodes {
  HuffmanCode<10> literals;
  HuffmanCode<8> distances;

  bool build(Bytes lengths, size_t literal_count) {
    return literals.build(lengths.first(literal_count), kLiteralMeanings.data()) &&
           distances.build(lengths.subspan(literal_count), kDistanceMeanings.data());
  }

  bool build_fixed() {
    std::array<uint8_t, kLiteralSymbols + kDistanceSymbols> lengths{};
    for (size_t i = 0; i < lengths.size(); ++i) {
      lengths[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : i < kLiteralSymbols ? 8 : 5;
    }
    return build(lengths, kLiteralSymbols);
  }

  bool read(BitReader& in) {
    constexpr std::array<uint8_t, 19> kOrder = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
    const size_t literal_count = 257 + in.take(5);
    const size_t total = literal_count + 1 + in.take(5);
    if (literal_count > 286 || total - literal_count > 30) return false;
    std::array<uint8_t, kOrder.size()> code_lengths{};
    for (unsigned i = 0, stored = 4 + in.take(4); i < stored; ++i) {
      in.refill();
      code_lengths[kOrder[i]] = static_cast<uint8_t>(in.take(3));
    }
    HuffmanCode<7> length_code;
    if (!length_code.build(code_lengths, kLiteralMeanings.data())) return false;

    std::array<uint8_t, kLiteralSymbols + kDistanceSymbols> lengths{};
    for (size_t filled = 0; filled < total;) {
      in.refill();
      const uint16_t symbol = length_code.read(in).base;
      if (symbol < 16) {
        lengths[filled++] = static_cast<uint8_t>(symbol);
        continue;
      }
      const size_t run = symbol == 16   ? 3 + in.take(2)
                         : symbol == 17 ? 3 + in.take(3)
                                        : 11 + in.take(7);
      if (run > total - filled || (symbol == 16 && filled == 0)) return false;
      if (symbol == 16) std::fill_n(&lengths[filled], run, lengths[filled - 1]);
      filled += run;
    }
    return build(Bytes(lengths).first(total), literal_count);
  }
};

/// Returns how much output there is after the block.
std::optional<size_t> inflate_block(BitReader& reader, const BlockCodes& codes, uint8_t* plain,
                                    size_t done, size_t size) {
  constexpr size_t kChunk = 16;
  BitReader in = reader;  // A local copy stays in registers although bytes are being stored.
  while (true) {
    in.refill();
    const Entry symbol = codes.literals.read(in);
    if (symbol.extra_bits >= Entry::kInvalid) {
      if (symbol.extra_bits == Entry::kLiteral && done < size) [[likely]] {
        plain[done++] = static_cast<uint8_t>(symbol.base);
        continue;
      }
      reader = in;
      return symbol.extra_bits == Entry::kEnd ? std::optional(done) : std::nullopt;
    }
    const size_t length = symbol.base + in.take(symbol.extra_bits);
    const Entry back = codes.distances.read(in);
    const size_t distance = back.base + in.take(back.extra_bits);
    if (distance - 1 >= done || length > size - done) [[unlikely]]
      return std::nullopt;

    uint8_t* const to = plain + done;
    const uint8_t* const from = to - distance;
    done += length;
    if (distance < kChunk) [[unlikely]] {
      for (size_t i = 0; i < length; ++i) to[i] = from[i];
      continue;
    }
    // Most copies fit in the first round, and copying too much is cheaper than a branch.
    for (size_t start = 0; start < length; start += kInflateSlack) {
      for (size_t i = 0; i < kInflateSlack; i += kChunk)
        std::memcpy(to + start + i, from + start + i, kChunk);
    }
  }
}

PROFLENS_WIDEST_SIMD uint32_t adler32_of(const uint8_t* bytes, size_t size) {
  constexpr uint64_t kModulus = 65521;
  constexpr size_t kLanes = 32;
  constexpr size_t kMostRows = 4096;  // Keeps the weighted sums within 32 bits.
  uint64_t low = 1;
  uint64_t high = 0;
  while (size >= kLanes) {
    const size_t rows = std::min(size / kLanes, kMostRows);
    uint32_t sums[kLanes] = {};
    uint32_t weighted[kLanes] = {};
    for (size_t row = 0; row < rows; ++row, bytes += kLanes) {
      for (size_t lane = 0; lane < kLanes; ++lane) {
        sums[lane] += bytes[lane];
        weighted[lane] += sums[lane];
      }
    }
    high += low * rows * kLanes;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      low += sums[lane];
      high += uint64_t{weighted[lane]} * kLanes - uint64_t{sums[lane]} * lane;
    }
    low %= kModulus;
    high %= kModulus;
    size -= rows * kLanes;
  }
  for (size_t i = 0; i < size; ++i) high += low += bytes[i];
  return static_cast<uint32_t>(high % kModulus << 16 | low % kModulus);
}

}  // namespace

bool quick_inflate(Bytes packed, uint8_t* plain, size_t size) {
  constexpr uint8_t kDeflateWithFullWindow = 0x78;
  constexpr uint8_t kPresetDictionary = 0x20;
  if (packed.size() < 6 || packed[0] != kDeflateWithFullWindow ||
      (packed[1] & kPresetDictionary) != 0 ||
      load<uint16_t>(packed.data(), ByteOrder::Big) % 31 != 0) {
    return false;
  }
  const Bytes body = packed.subspan(2, packed.size() - 6);
  BitReader in(body);
  BlockCodes codes;
  size_t done = 0;
  for (bool is_last = false; !is_last;) {
    in.refill();
    is_last = in.take(1) != 0;
    const uint32_t type = in.take(2);
    if (!(type == 1 ? codes.build_fixed() : type == 2 && codes.read(in))) return false;
    const auto after = inflate_block(in, codes, plain, done, size);
    if (!after || in.bytes_used() > body.size()) return false;
    done = *after;
  }
  return done == size && in.bytes_used() == body.size() &&
         adler32_of(plain, size) == load<uint32_t>(packed.last(4).data(), ByteOrder::Big);
}

}  // namespace proflens
