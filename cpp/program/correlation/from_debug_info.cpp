#include "base/bytes/leb128.hpp"
#include "base/bytes/md5.hpp"
#include "base/diagnostics/limits.hpp"
#include "program/correlation/methods.hpp"
#include "program/dwarf/reasons.hpp"
#include "program/dwarf/split_files.hpp"

namespace proflens::program {
namespace {

using dwarf::Attribute;
using dwarf::Entry;
using dwarf::Unit;

constexpr uint64_t kVariableTag = 0x34;
constexpr uint64_t kAnnotationTag = 0x6000;
constexpr std::string_view kCountersPrefix = "__profc_";

/// What the children of a variable of counters say about its function.
struct Annotations {
  std::string_view name;
  std::optional<uint64_t> hash;
  uint64_t counter_count = 0;
};

class CounterFinder {
 public:
  explicit CounterFinder(RecordTable& table) : table_(&table) {}

  Result<> search(const Unit& unit) {
    // The names of a unit form one block, by which a merge knows what was compiled together.
    std::string names;
    for (Cursor rest = unit.entries; !rest.at_end();) {
      TRY(unit.read_entry(rest, entry_));
      const auto address = TRY(address_of_counters(unit));
      if (!address || !table_->lacks(*address)) continue;
      const uint64_t offset = entry_.offset;
      const auto [name, hash, count] = TRY(read_annotations(unit, rest));
      if (name.empty() || !hash || count == 0 || count > UINT32_MAX)
        return dwarf::damaged(".debug_info", offset,
                              "counters lack their function's name, hash or number");
      table_->add({name_ref_of(name), *hash, *address, static_cast<uint32_t>(count)});
      names.append(names.empty() ? "" : "\1").append(name);
    }
    if (names.empty()) return {};
    std::string sizes;
    append_uleb128(sizes, names.size());
    append_uleb128(sizes, 0);
    table_->add_names(sizes + names);
    return {};
  }

 private:
  bool is(uint64_t tag) const {
    return entry_.abbreviation != nullptr && entry_.abbreviation->tag == tag;
  }

  Result<std::optional<uint64_t>> address_of_counters(const Unit& unit) const {
    if (!is(kVariableTag) || !entry_.abbreviation->has_children) return std::nullopt;
    if (TRY(unit.text_of(entry_, Attribute::Name, kCountersPrefix.size())) != kCountersPrefix)
      return std::nullopt;
    return unit.address_of(entry_);
  }

  Result<Annotations> read_annotations(const Unit& unit, Cursor& rest) {
    constexpr size_t kLongestKey = 16;
    Annotations found;
    for (;;) {
      TRY(unit.read_entry(rest, entry_));
      if (!is(kAnnotationTag)) return found;
      const std::string_view key = TRY(unit.text_of(entry_, Attribute::Name, kLongestKey));
      const dwarf::Value* const value = entry_.find(Attribute::ConstValue);
      if (key == "Function Name") found.name = TRY(read_name(unit));
      if (value == nullptr || value->meaning != dwarf::Value::Number) continue;
      if (key == "CFG Hash") found.hash = value->number;
      if (key == "Num Counters") found.counter_count = value->number;
    }
  }

  /// Every entry could point at one long string.
  Result<std::string_view> read_name(const Unit& unit) {
    const std::string_view name = TRY(unit.text_of(entry_, Attribute::ConstValue, SIZE_MAX));
    name_bytes_ += name.size();
    if (name_bytes_ > limits::kInflatedNameBytes)
      return dwarf::unsupported("more than 1 GiB of function names");
    return name;
  }

  RecordTable* table_;
  Entry entry_;
  uint64_t name_bytes_ = 0;
};

}  // namespace

Result<> add_from_debug_info(const Image& image, ByteSource& file, dwarf::Unzstd unzstd,
                             RecordTable& table) {
  const dwarf::Sections sections = TRY(dwarf::read_sections(image, file, unzstd));
  dwarf::Abbreviations abbreviations(sections.abbreviations);
  dwarf::SplitFiles split_files(file, unzstd);
  CounterFinder finder(table);
  std::optional<Diagnostic> unread;
  for (const Unit& unit : TRY(dwarf::read_units(sections, abbreviations))) {
    TRY(finder.search(unit));
    auto rest = split_files.take_rest_of(unit);
    if (rest && *rest) TRY(finder.search(**rest));
    if (!rest && !unread) unread = std::move(rest.error());
  }
  // A library without counters may well come without its .dwo files.
  if (unread && !table.accounts_for_all_counters()) return fail(*std::move(unread));
  return {};
}

}  // namespace proflens::program
