#include "tests/support/object_builder.hpp"

#include <fmt/format.h>

#include "base/bytes/leb128.hpp"

namespace proflens::testing {

std::string numbers(size_t width, std::initializer_list<uint64_t> values, ByteOrder order) {
  std::string bytes;
  for (const uint64_t value : values) {
    for (size_t byte = 0; byte < width; ++byte)
      bytes +=
          static_cast<char>(value >> 8 * (order == ByteOrder::Little ? byte : width - 1 - byte));
  }
  return bytes;
}

namespace {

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
  for (const auto& [name, content, address, is_compressed] : object.sections) {
    table += numbers(4, {names.find(name + '\0'), name.starts_with(".note") ? 7U : 1U}, order) +
             numbers(word,
                     {is_compressed ? 0x800U : 0U, address, header_size + contents.size(),
                      content.size()},
                     order) +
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
  for (const auto& [name, content, address, is_compressed] : object.sections) {
    commands +=
        padded(padded(name, 16) + padded("__DATA", 16) + numbers(8, {address, content.size()}) +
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
      padded(padded(padded(numbers(2, {0x20b}), 24) + numbers(8, {0x1'4000'0000}), 160) +
                 numbers(4, {address_of(count - 1), 28}),
             kOptionalHeaderSize);
  std::string contents;
  for (size_t index = 0; const auto& [name, content, address, is_compressed] : object.sections) {
    headers += padded(padded(name, 8) + numbers(4, {content.size(), address_of(index), kPaddedSize,
                                                    offset_of(index)}),
                      40);
    contents += padded(content, kPaddedSize);
    ++index;
  }
  return padded(headers, offset_of(0)) + contents;
}

std::string coff_object(const ObjectFile& object, bool is_big) {
  const size_t count = object.sections.size();
  const size_t start = (is_big ? 56 : 20) + 40 * count;
  std::string table;
  std::string contents;
  std::string strings;
  for (const auto& section : object.sections) {
    const std::string name =
        section.name.size() <= 8 ? section.name : "/" + std::to_string(4 + strings.size());
    strings += section.name + '\0';
    table += padded(
        padded(name, 8) + numbers(4, {0, 0, section.content.size(), start + contents.size()}), 40);
    contents += section.content;
  }
  const std::string one_symbol = numbers(4, {start + contents.size(), 1});
  const std::string header =
      is_big ? padded(numbers(2, {0, 0xffff, 2, 0x14c, 0, 0}) + "\xc7\xa1\xba\xd1\xee\xba\xa9\x4b",
                      44) +
                   numbers(4, {count}) + one_symbol
             : numbers(2, {0x14c, count, 0, 0}) + one_symbol + numbers(2, {0, 0});
  return header + table + contents + padded("", is_big ? 20 : 18) +
         numbers(4, {4 + strings.size()}) + strings;
}

std::string wasm_module(ObjectFile object, const std::vector<ObjectFile::Section>& segments,
                        bool has_names) {
  if (!object.build_id.empty())
    object.sections.push_back({"build_id", with_length(object.build_id)});
  std::string file = '\0' + ("asm" + numbers(4, {1}));
  std::string data = numbers(1, {segments.size()});
  std::string names = data;
  for (uint64_t index = 0; index < segments.size(); ++index) {
    // Every other one is passive.
    data += index % 2 == 0 ? numbers(1, {0, 0x41, 0x0b, 0x0b}) : numbers(1, {1});
    data += with_length(segments[index].content);
    const std::string name = with_length(segments[index].name);
    names += object.is_linked ? numbers(1, {index}) + name : name + numbers(1, {0, 0});
  }
  if (!segments.empty()) file += '\x0b' + with_length(data);
  if (!segments.empty() && has_names) {
    object.sections.push_back({object.is_linked ? "name" : "linking",
                               (object.is_linked ? "\x09" : "\x02\x05") + with_length(names)});
  }
  for (const auto& section : object.sections)
    file += '\0' + with_length(with_length(section.name) + section.content);
  return file;
}

std::string archive(const std::vector<ObjectFile::Section>& members, ArchiveStyle style) {
  const auto header = [](const std::string& name, size_t size) {
    return fmt::format("{:<16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n", name, 0, 0, 0, 644, size);
  };
  const auto stored = [&](const std::string& name, const std::string& content) {
    return header(name, content.size()) + content + (content.size() % 2 == 0 ? "" : "\n");
  };
  const std::string symbols = "\x64\x86 symbols";
  std::string names;
  std::string rest;
  for (const auto& [name, content, address, is_compressed] : members) {
    const std::string field =
        name.size() < 16 && !name.contains('/') ? name + "/" : "/" + std::to_string(names.size());
    names += style == ArchiveStyle::Coff ? name + '\0' : name + "/\n";
    if (style == ArchiveStyle::Bsd) {
      rest +=
          stored("#1/" + std::to_string(name.size() + 2), padded(name, name.size() + 2) + content);
    } else {
      rest += style == ArchiveStyle::Thin ? header(field, content.size()) : stored(field, content);
    }
  }
  if (style == ArchiveStyle::Bsd) return "!<arch>\n" + stored("#1/9", "__.SYMDEF" + symbols) + rest;
  return (style == ArchiveStyle::Thin ? "!<thin>\n" : "!<arch>\n") + stored("/", symbols) +
         stored("//", names) + rest;
}

}  // namespace proflens::testing
