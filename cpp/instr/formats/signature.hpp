#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "base/bytes/bytes.hpp"
#include "base/releases.hpp"
#include "instr/model/format.hpp"

namespace proflens {

inline constexpr uint64_t kRawMagic64 = 0xff6c70726f667281;
inline constexpr uint64_t kRawMagic32 = 0xff6c70726f665281;
inline constexpr uint64_t kIndexedMagic = 0x8169666f72706cff;
/// The magic number and the version word, which begin every binary profile.
inline constexpr uint64_t kPreambleBytes = 16;

/// What a magic number says.
struct Signature {
  Format format;
  uint64_t magic;
  ByteOrder order;

  /// Of a raw profile, in bytes.
  uint32_t pointer_size() const { return magic == kRawMagic32 ? 4 : 8; }
  std::array<char, 8> on_disk() const {
    return std::bit_cast<std::array<char, 8>>(order == ByteOrder::Little ? magic
                                                                         : std::byteswap(magic));
  }
  bool operator==(const Signature&) const = default;
};

inline constexpr Signature kSignatures[] = {
    {Format::Raw, kRawMagic64, ByteOrder::Little},
    {Format::Raw, kRawMagic32, ByteOrder::Little},
    {Format::Raw, kRawMagic64, ByteOrder::Big},
    {Format::Raw, kRawMagic32, ByteOrder::Big},
    {Format::Indexed, kIndexedMagic, ByteOrder::Little},
};

/// Whether the bytes begin with this magic number, or are a cut-off beginning of it.
bool may_start_with(Bytes bytes, const Signature& signature);
std::optional<Signature> signature_of(Bytes bytes);
/// "64-bit little-endian".
std::string describe_target(const Signature& signature);

}  // namespace proflens
