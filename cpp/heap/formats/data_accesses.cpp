#include "heap/formats/data_accesses.hpp"

#include <map>
#include <ranges>
#include <vector>

#include "base/bytes/leb128.hpp"
#include "base/bytes/zlib.hpp"
#include "base/diagnostics/limits.hpp"
#include "heap/formats/hash_table.hpp"

namespace proflens::heap {
namespace {

constexpr char kSeparator = '\x01';

/// One block of texts, which is stored as the names of functions are in a raw profile.
std::vector<std::string> read_texts(Decoder& in) {
  const uint64_t start = in.offset();
  const auto size = in.fixed<uint64_t>();
  std::string plain;
  if (size > 0) {
    const uint64_t plain_size = in.number(limits::kInflatedNameBytes, "the length of the names");
    const uint64_t packed_size = in.number();
    const Bytes stored = in.take(packed_size > 0 ? packed_size : plain_size);
    if (in.offset() - start - 8 != size || plain_size / kLargestDeflateRatio > stored.size())
      in.reject(start, "the lengths of the names do not agree");
    if (!in.is_sound()) return {};
    plain = packed_size > 0 ? std::string(static_cast<size_t>(plain_size), '\0')
                            : std::string(as_text(stored));
    if (packed_size > 0 && !Inflater().inflate_exactly(
                               stored, {reinterpret_cast<uint8_t*>(plain.data()), plain.size()}))
      in.reject(start, "the compressed names are damaged");
  }
  in.take(padding_to_8(size));
  std::vector<std::string> texts;
  for (const auto text : std::views::split(plain, kSeparator))
    texts.emplace_back(text.begin(), text.end());
  return texts;
}

void append_texts(const std::vector<std::string_view>& texts, std::string& bytes) {
  std::string joined;
  for (const std::string_view text : texts) joined.append(text).push_back(kSeparator);
  std::string block;
  if (!texts.empty()) {
    joined.pop_back();
    append_uleb128(block, joined.size());
    append_uleb128(block, 0);
  }
  block += joined;
  append_fixed<uint64_t>(bytes, block.size());
  bytes.append(block).append(static_cast<size_t>(padding_to_8(block.size())), '\0');
}

}  // namespace

DataAccesses read_data_accesses(Decoder& in) {
  const uint64_t start = in.offset();
  const auto referred_to = in.fixed<uint64_t>();
  const auto cold = in.fixed<uint64_t>();
  std::vector<std::string> texts = read_texts(in);
  // A block that holds one empty text is itself empty.
  if (texts.empty() && referred_to + cold == 1) texts.emplace_back();
  if (referred_to > texts.size() || cold != texts.size() - referred_to)
    in.out_of_range(start, "the number of names");
  if (!in.is_sound()) return {};

  DataAccesses data{
      .cold_symbols = {texts.begin() + static_cast<ptrdiff_t>(referred_to), texts.end()}};
  const auto repeat = [&](const auto& read) {
    for (auto left = in.fixed<uint64_t>(); left > 0 && in.is_sound(); --left) read();
  };
  const auto text_at = [&](uint64_t index) {
    if (index < referred_to) return texts[static_cast<size_t>(index)];
    in.out_of_range(in.offset(), "the index of a name");
    return std::string();
  };
  repeat([&] { data.cold_literals.push_back(in.fixed<uint64_t>()); });
  repeat([&] {
    const auto id = in.fixed<uint64_t>();
    DataAccesses::Item& item = data.sampled.emplace_back(DataAccesses::Item{id});
    if (in.fixed<uint8_t>() == 0) item.id = text_at(id);
    item.accesses = in.fixed<uint64_t>();
    repeat(
        [&] { item.locations.push_back({text_at(in.fixed<uint64_t>()), in.fixed<uint32_t>()}); });
  });
  return data;
}

void append_data_accesses(const DataAccesses& data, std::string& bytes) {
  std::vector<std::string_view> texts;
  std::map<std::string_view, uint64_t> indices;
  const auto index_of = [&](std::string_view text) {
    const auto [entry, is_new] = indices.try_emplace(text, texts.size());
    if (is_new) texts.push_back(text);
    return entry->second;
  };
  std::string lists;
  append_fixed<uint64_t>(lists, data.cold_literals.size());
  for (const uint64_t hash : data.cold_literals) append_fixed(lists, hash);
  append_fixed<uint64_t>(lists, data.sampled.size());
  for (const auto& [id, accesses, locations] : data.sampled) {
    const auto* const symbol = std::get_if<std::string>(&id);
    append_fixed(lists, symbol != nullptr ? index_of(*symbol) : std::get<uint64_t>(id));
    append_fixed<uint8_t>(lists, symbol != nullptr ? 0 : 1);
    append_fixed(lists, accesses);
    append_fixed<uint64_t>(lists, locations.size());
    for (const auto& [file, line] : locations) {
      append_fixed(lists, index_of(file));
      append_fixed(lists, line);
    }
  }
  append_fixed<uint64_t>(bytes, texts.size());
  append_fixed<uint64_t>(bytes, data.cold_symbols.size());
  texts.insert(texts.end(), data.cold_symbols.begin(), data.cold_symbols.end());
  append_texts(texts, bytes);
  bytes += lists;
}

}  // namespace proflens::heap
