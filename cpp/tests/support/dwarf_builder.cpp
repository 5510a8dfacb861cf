#include "tests/support/dwarf_builder.hpp"

#include "base/bytes/leb128.hpp"

namespace proflens::testing {
namespace {

std::string uleb(std::initializer_list<uint64_t> values) {
  std::string bytes;
  for (const uint64_t value : values) append_uleb128(bytes, value);
  return bytes;
}

struct Attribute {
  uint64_t name;
  uint64_t form;
  std::string value;
};

/// Gives each entry an abbreviation of its own.
class Writer {
 public:
  Writer(const DebugUnit& unit, bool has_indexes) : unit_(unit), has_indexes_(has_indexes) {}

  std::string offset(uint64_t value) const {
    return numbers(unit_.offset_size, {value}, unit_.order);
  }
  /// In DWARF 5, a table of offsets or of addresses has a header.
  std::string table_header() const {
    return std::string(unit_.version == 5 ? 2 * unit_.offset_size : 0, '\x7f');
  }

  Attribute text(uint64_t name, const std::string& value) {
    const std::string place = offset(strings_.size());
    strings_ += value + '\0';
    if (!has_indexes_) return {name, 0x0e, place};
    const uint64_t index = offsets_.size() / unit_.offset_size;
    offsets_ += place;
    if (unit_.version == 5) return {name, 0x27, numbers(3, {index}, unit_.order)};
    return {name, 0x1f02, uleb({index})};
  }

  void entry(uint64_t tag, bool has_children, const std::vector<Attribute>& attributes) {
    abbreviations_ += uleb({++code_, tag, has_children ? 1U : 0U});
    entries_ += uleb({code_});
    for (const auto& [name, form, value] : attributes) {
      abbreviations_ += uleb({name, form});
      (form == 0x21 ? abbreviations_ : entries_) += value;
    }
    abbreviations_ += uleb({0, 0});
  }
  void end_children() { entries_ += '\0'; }

  std::vector<ObjectFile::Section> sections(uint64_t type, const std::string& suffix) const {
    std::string body = numbers(2, {unit_.version}, unit_.order);
    body += unit_.version == 5 ? numbers(1, {type, unit_.address_size}) + offset(0)
                               : offset(0) + numbers(1, {unit_.address_size});
    if (unit_.version == 5 && type != 1) body += numbers(8, {unit_.dwo_id}, unit_.order);
    body += entries_;
    const std::string length = std::string(unit_.offset_size - 4, '\xff') + offset(body.size());
    return {{".debug_info" + suffix, length + body},
            {".debug_abbrev" + suffix, abbreviations_ + '\0'},
            {".debug_str" + suffix, strings_},
            {".debug_str_offsets" + suffix, table_header() + offsets_}};
  }

 private:
  const DebugUnit& unit_;
  bool has_indexes_;
  uint64_t code_ = 0;
  std::string abbreviations_;
  std::string entries_;
  std::string strings_;
  std::string offsets_;
};

/// A value of each form that says nothing about counters.
std::vector<Attribute> other_values(const Writer& writer, size_t address_size) {
  const std::pair<std::vector<uint64_t>, size_t> sizes[] = {
      {{0x19}, 0},
      {{0x0b, 0x0c, 0x11, 0x25, 0x29}, 1},
      {{0x05, 0x12, 0x26, 0x2a}, 2},
      {{0x27, 0x2b}, 3},
      {{0x06, 0x13, 0x1c, 0x28, 0x2c}, 4},
      {{0x07, 0x14, 0x20, 0x24}, 8},
      {{0x1e}, 16},
      {{0x01}, address_size},
      {{0x0e, 0x10, 0x17, 0x1d, 0x1f, 0x1f20, 0x1f21}, writer.offset(0).size()}};
  std::vector<Attribute> values;
  for (const auto& [forms, size] : sizes) {
    for (const uint64_t form : forms) values.push_back({0x3a, form, std::string(size, '\x7e')});
  }
  for (const uint64_t form : {0x0f, 0x15, 0x1a, 0x1b, 0x21, 0x22, 0x23, 0x1f01, 0x1f02})
    values.push_back({0x3a, form, uleb({70000})});
  values.push_back({0x3a, 0x0d, std::string(9, '\x80') + '\x7f'});
  values.push_back({0x3a, 0x08, std::string("text") + '\0'});
  values.push_back({0x3a, 0x0a, "\2~~"});
  values.push_back({0x3a, 0x16, "\x0b~"});
  return values;
}

}  // namespace

DebugSections debug_sections(const DebugUnit& unit) {
  const bool is_split = unit.dwo_id != 0;
  const bool has_indexes = unit.version == 5 || is_split;
  Writer full(unit, has_indexes);
  const std::string base = full.offset(full.table_header().size());
  const Attribute id{0x2131, 0x07, numbers(8, {unit.dwo_id}, unit.order)};
  std::vector<Attribute> root;
  if (!is_split && has_indexes) root = {{0x72, 0x17, base}, {0x73, 0x17, base}};
  if (is_split && unit.version == 4) root = {id};
  full.entry(0x11, true, root);

  std::string addresses = full.table_header();
  for (uint64_t index = 0; const auto& [function, address] : unit.counters) {
    const std::string word = numbers(unit.address_size, {address}, unit.order);
    addresses += word;
    const std::string location =
        !has_indexes ? '\3' + word : (unit.version == 5 ? '\xa1' : '\xfb') + uleb({index++});
    full.entry(0x2e, true, other_values(full, unit.address_size));
    full.entry(0x34, true,
               {full.text(0x03, "__profc_" + function.name),
                {0x02, 0x18, uleb({location.size()}) + location}});
    full.entry(0x6000, false, {full.text(0x03, "Function Name"), full.text(0x1c, function.name)});
    full.entry(0x6000, false, {full.text(0x03, "CFG Hash"), {0x1c, 0x0f, uleb({function.hash})}});
    full.entry(0x6000, false,
               {full.text(0x03, "Num Counters"), {0x1c, 0x0f, uleb({function.counters.size()})}});
    full.end_children();
    full.end_children();
  }
  full.end_children();

  DebugSections sections{full.sections(1, "")};
  if (is_split) {
    Writer skeleton(unit, false);
    root = {skeleton.text(0x1b, "/build"),
            skeleton.text(unit.version == 5 ? 0x76 : 0x2130, "obj/a.dwo"),
            {unit.version == 5 ? 0x73U : 0x2133U, 0x17, base}};
    if (unit.version == 4) root.push_back(id);
    skeleton.entry(0x4a, false, root);
    sections = {skeleton.sections(4, ""), full.sections(5, ".dwo")};
  }
  sections.program.push_back({".debug_addr", addresses});
  return sections;
}

}  // namespace proflens::testing
