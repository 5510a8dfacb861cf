#include "base/bytes/md5.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/bytes/simd.hpp"

// MD5 as RFC 1321 defines it, over a word type that is one number or one for each lane.
namespace proflens {
namespace {

constexpr uint32_t kSines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};
constexpr unsigned kRotations[4][4] = {
    {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
constexpr uint32_t kInitialState[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
constexpr size_t kBlockBytes = 64;

/// Windows into these keep the first bytes of a block, and put the mark of the end after them.
constexpr auto kKeptBytes = [] {
  std::array<unsigned char, 2 * kBlockBytes + 1> bytes{};
  std::fill_n(bytes.begin(), kBlockBytes, 0xff);
  return bytes;
}();
constexpr auto kEndMark = [] {
  std::array<unsigned char, 2 * kBlockBytes + 1> bytes{};
  bytes[kBlockBytes] = 0x80;
  return bytes;
}();

#ifdef __wasm__
constexpr size_t kHashLanes = 8;
#else
constexpr size_t kHashLanes = 16;
#endif
using Lanes [[gnu::vector_size(4 * kHashLanes)]] = uint32_t;

template <typename Word>
[[gnu::always_inline]] inline void compress(Word (&state)[4], const Word (&block)[16]) {
  Word a = state[0], b = state[1], c = state[2], d = state[3];
#pragma GCC unroll 64
  for (unsigned step = 0; step < 64; ++step) {
    const unsigned round = step / 16;
    Word sum = a + kSines[step];
    if (round == 0) sum += block[step] + (d ^ (b & (c ^ d)));
    if (round == 1) sum += block[(5 * step + 1) % 16] + (c ^ (d & (b ^ c)));
    if (round == 2) sum += block[(3 * step + 5) % 16] + (b ^ c ^ d);
    if (round == 3) sum += block[(7 * step) % 16] + (c ^ (b | ~d));
    const unsigned rotation = kRotations[round][step % 4];
    a = d;
    d = c;
    c = b;
    b += (sum << rotation) | (sum >> (32 - rotation));
  }
  state[0] += a;
  state[1] += b;
  state[2] += c;
  state[3] += d;
}

/// Fills in the block at `start` of the padded name, and says whether it is the last.
[[gnu::always_inline]] inline bool load_block(std::string_view name, size_t start,
                                              const char* readable_end, uint32_t (&block)[16]) {
  const size_t taken = std::min(name.size() - std::min(start, name.size()), kBlockBytes);
  const char* const from = name.data() + std::min(start, name.size());
  auto* const bytes = reinterpret_cast<unsigned char*>(block);
  if (readable_end != nullptr && static_cast<size_t>(readable_end - from) >= kBlockBytes)
      [[likely]] {
    // A masked copy of a fixed size has none of the branches that a name's length would cause.
    const size_t window = start > name.size() ? kBlockBytes + 1 : kBlockBytes - taken;
    unsigned char masked[kBlockBytes];
    for (size_t i = 0; i < kBlockBytes; ++i) {
      masked[i] = (from[i] & kKeptBytes[window + i]) | kEndMark[window + i];
    }
    std::memcpy(bytes, masked, kBlockBytes);
  } else {
    std::memset(bytes, 0, kBlockBytes);
    std::copy_n(from, taken, bytes);
    if (start <= name.size() && taken < kBlockBytes) bytes[taken] = kEndMark[kBlockBytes];
  }
  if (name.size() + 9 > start + kBlockBytes) return false;
  const uint64_t bits = uint64_t{name.size()} * 8;
  std::memcpy(&block[14], &bits, sizeof bits);
  return true;
}

PROFLENS_WIDEST_SIMD void compress_lanes(uint32_t (&states)[4][kHashLanes],
                                         const uint32_t (&blocks)[kHashLanes][16]) {
  Lanes state[4];
  Lanes block[16];
  std::memcpy(state, states, sizeof state);
#pragma GCC unroll 16
  for (size_t word = 0; word < 16; ++word) {
#pragma GCC unroll 16
    for (size_t lane = 0; lane < kHashLanes; ++lane) block[word][lane] = blocks[lane][word];
  }
  compress(state, block);
  std::memcpy(states, state, sizeof state);
}

}  // namespace

uint64_t name_ref_of(std::string_view name) {
  uint32_t state[4];
  std::ranges::copy(kInitialState, state);
  uint32_t block[16];
  bool last = false;
  for (size_t start = 0; !last; start += kBlockBytes) {
    last = load_block(name, start, nullptr, block);
    compress(state, block);
  }
  return state[0] | uint64_t{state[1]} << 32;
}

void name_refs_of(std::span<const std::string_view> names, std::span<uint64_t> refs,
                  const char* readable_end) {
  struct Job {
    size_t name = 0;
    size_t start = 0;
    bool busy = false;
    bool on_last_block = false;
  };
  Job jobs[kHashLanes];
  uint32_t states[4][kHashLanes] = {};
  uint32_t blocks[kHashLanes][16] = {};
  size_t started = 0;
  for (size_t finished = 0; finished < names.size();) {
    for (size_t lane = 0; lane < kHashLanes; ++lane) {
      Job& job = jobs[lane];
      if (!job.busy) {
        if (started == names.size()) continue;
        job = {.name = started++, .busy = true};
        for (size_t word = 0; word < 4; ++word) states[word][lane] = kInitialState[word];
      }
      job.on_last_block = load_block(names[job.name], job.start, readable_end, blocks[lane]);
      job.start += kBlockBytes;
    }
    compress_lanes(states, blocks);
    for (size_t lane = 0; lane < kHashLanes; ++lane) {
      Job& job = jobs[lane];
      if (!job.busy || !job.on_last_block) continue;
      refs[job.name] = states[0][lane] | uint64_t{states[1][lane]} << 32;
      job.busy = false;
      ++finished;
    }
  }
}

}  // namespace proflens
