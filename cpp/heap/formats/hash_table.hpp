// LLVM's chained hash table, with keys of 64 bits that are their own hashes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "input/decoder.hpp"

namespace proflens::heap {

/// Whether an item states the length of its key. Those of the table of stacks do not.
enum class KeyLength { Stated, Implied };

/// `in` stands at the first bucket, and `table` at the table that lists the buckets. `read` gets
/// each key and the size of its data, at whose start `in` then stands.
void read_hash_table(Decoder& in, Decoder table, KeyLength key_length,
                     const std::function<void(uint64_t key, uint64_t size)>& read);

using HashItems = std::vector<std::pair<uint64_t, std::string>>;

/// Appends the buckets and then their table, and gives the offset of that. `bytes` begin at
/// `offset` of the file.
uint64_t append_hash_table(HashItems items, KeyLength key_length, uint64_t offset,
                           std::string& bytes);

template <typename T>
void append_fixed(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace proflens::heap
