#include "tests/support/object_builder.hpp"

#include "base/bytes/leb128.hpp"

namespace proflens::testing {
namespace {

/// Numbers of one width, side by side.
std::string numbers(size_t width, std::initializer_list<uint64_t> values,
                    ByteOrder order = ByteOrder::Little) {
  std::string bytes;
  for (const uint64_t value : values) {
    for (size_t byte = 0; byte < width; ++byte)
      bytes +=
          static_cast<char>(value >> 8 * (order == ByteOrder::Little ? byte : width - 1 - byte));
  }
  return bytes;
}

std::string padded(std::string text, size_t size) {
  text.resize(size);
  return text;
}

std::string with_length(const std::string& content) {
  std::string bytes;
  append_uleb128(bytes, content.size());
  return bytes + content;
}

}  // namespace

std::string elf(ObjectFile object, bool is_wide, ByteOrder order) {
  const size_t word = is_wide ? 8 : 4;
  if (!object.build_id.empty()) {
    object.sections.push_back(
        {".note.gnu.build-id", numbers(4, {4, 16, 3}, order) + padded("GNU", 4) + object.build_id});
  }
  object.sections.push_back({".shstrtab"});
  std::string names(1, '\0');
  for (const auto& section : object.sections) names += section.name + '\0';
  object.sections.back().content = names;

  const size_t header_size = 40 + 3 * word;
  std::string contents;
  std::string table(16 + 6 * word, '\0');
  for (const auto& [name, content] : object.sections) {
    table += numbers(4, {names.find(name + '\0'), name.starts_with(".note") ? 7U : 1U}, order) +
             numbers(word, {0, 0, header_size + contents.size(), content.size()}, order) +
             numbers(4, {0, 0}) + numbers(word, {1, 0}, order);
    contents += content;
  }
  const size_t count = object.sections.size() + 1;
  return padded("\x7f\x45LF" + numbers(1, {word / 4, order == ByteOrder::Little ? 1U : 2U, 1}),
                16) +
         numbers(2, {object.is_linked ? 3U : 1U, 62}, order) + numbers(4, {1}, order) +
         numbers(word, {0, 0, header_size + contents.size()}, order) + numbers(4, {0}) +
         numbers(2, {header_size, 0, 0, 16 + 6 * word, count, count - 1}, order) + contents + table;
}

std::string mach_o(const ObjectFile& object) {
  const size_t segment_size = 72 + 80 * object.sections.size();
  const size_t commands_size = segment_size + 24;
  std::string commands = numbers(4, {0x19, segment_size}) + padded("__DATA", 56) +
                         numbers(4, {object.sections.size(), 0});
  std::string contents;
  for (const auto& [name, content] : object.sections) {
    commands += padded(padded(name, 16) + padded("__DATA", 16) + numbers(8, {0, content.size()}) +
                           numbers(4, {32 + commands_size + contents.size()}),
                       80);
    contents += content;
  }
  return numbers(4,
                 {0xfeedfacf, 0x100000c, 0, object.is_linked ? 2U : 1U, 2, commands_size, 0, 0}) +
         commands + numbers(4, {0x1b, 24}) + padded(object.build_id, 16) + contents;
}

std::string universal(const std::vector<std::string>& slices) {
  std::string table = numbers(4, {0xcafebabe, slices.size()}, ByteOrder::Big);
  std::string contents;
  for (const std::string& slice : slices) {
    table += numbers(4, {0, 0, 8 + 20 * slices.size() + contents.size(), slice.size(), 0},
                     ByteOrder::Big);
    contents += slice;
  }
  return table + contents;
}

std::string portable_executable(ObjectFile object) {
  constexpr size_t kPaddedSize = 512;
  constexpr size_t kOptionalHeaderSize = 240;
  const size_t count = object.sections.size() + 1;
  const auto offset_of = [](size_t index) { return kPaddedSize * (2 + index); };
  const auto address_of = [](size_t index) { return 0x1000 * (1 + index); };
  object.sections.push_back({".rdata", numbers(4, {0, 0, 0, 2, 24, 0, offset_of(count - 1) + 28}) +
                                           "RSDS" + padded(object.build_id, 20)});
  std::string headers =
      padded(padded("MZ\x90", 60) + numbers(4, {64}) + "PE", 68) + numbers(2, {0x8664, count}) +
      numbers(4, {0, 0, 0}) + numbers(2, {kOptionalHeaderSize, 2}) +
      padded(padded(numbers(2, {0x20b}), 160) + numbers(4, {address_of(count - 1), 28}),
             kOptionalHeaderSize);
  std::string contents;
  for (size_t index = 0; const auto& [name, content] : object.sections) {
    headers += padded(padded(name, 8) + numbers(4, {content.size(), address_of(index), kPaddedSize,
                                                    offset_of(index)}),
                      40);
    contents += padded(content, kPaddedSize);
    ++index;
  }
  return padded(headers, offset_of(0)) + contents;
}

std::string wasm_module(ObjectFile object) {
  if (!object.build_id.empty())
    object.sections.push_back({"build_id", with_length(object.build_id)});
  std::string file = '\0' + ("asm" + numbers(4, {1}));
  for (const auto& [name, content] : object.sections)
    file += '\0' + with_length(with_length(name) + content);
  return file;
}

}  // namespace proflens::testing
