#pragma once

#include <map>
#include <string>
#include <vector>

#include "input/byte_source.hpp"

// The least of each object format that has sections and a build id.
namespace proflens::testing {

struct ObjectFile {
  struct Section {
    std::string name;
    std::string content;
    /// In ELF and Mach-O.
    uint64_t address = 0;
    /// ELF's flag alone: the content must have the header.
    bool is_compressed = false;
  };

  std::vector<Section> sections;
  /// Of 16 bytes, or empty.
  std::string build_id;
  bool is_linked = true;
};

std::string elf(ObjectFile object, bool is_wide = true, ByteOrder order = ByteOrder::Little);
std::string mach_o(const ObjectFile& object);
std::string universal(const std::vector<std::string>& slices);
/// Its sections are at 0x140001000, 0x140002000 and so on.
std::string portable_executable(ObjectFile object);
std::string coff_object(const ObjectFile& object, bool is_big = false);
/// `segments` go into a data section. A linked module names them only if it `has_names`.
std::string wasm_module(ObjectFile object, const std::vector<ObjectFile::Section>& segments = {},
                        bool has_names = true);

enum class ArchiveStyle { Gnu, Bsd, Coff, Thin };
/// With a table of symbols that begins like an object.
std::string archive(const std::vector<ObjectFile::Section>& members, ArchiveStyle style);

/// Numbers of one width, side by side.
std::string numbers(size_t width, std::initializer_list<uint64_t> values,
                    ByteOrder order = ByteOrder::Little);

/// A program in memory, with the files that it may name.
class StoredFile : public ByteSource {
 public:
  explicit StoredFile(std::string_view content) : content_(content.begin(), content.end()) {}

  uint64_t size() const override { return content_.size(); }
  Result<Bytes> read(ByteRange range) override {
    ++reads;
    return slice(content_, range);
  }
  ByteSource* related(const std::string& path) override {
    return neighbours.contains(path) ? neighbours[path] : nullptr;
  }

  std::map<std::string, StoredFile*> neighbours;
  uint64_t reads = 0;

 private:
  std::vector<uint8_t> content_;
};

}  // namespace proflens::testing
