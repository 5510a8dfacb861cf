#include "instr/formats/signature.hpp"

#include <algorithm>

namespace proflens {

bool may_start_with(Bytes bytes, const Signature& signature) {
  const auto magic = signature.on_disk();
  return !bytes.empty() &&
         std::memcmp(bytes.data(), magic.data(), std::min(bytes.size(), magic.size())) == 0;
}

std::optional<Signature> signature_of(Bytes bytes) {
  if (bytes.size() < sizeof(uint64_t)) return std::nullopt;
  for (const Signature& signature : kSignatures) {
    if (may_start_with(bytes, signature)) return signature;
  }
  return std::nullopt;
}

std::string describe_target(const Signature& signature) {
  return std::to_string(8 * signature.pointer_size()) +
         (signature.order == ByteOrder::Little ? "-bit little-endian" : "-bit big-endian");
}

}  // namespace proflens
