#include <set>
#include <string_view>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "base/diagnostics/limits.hpp"
#include "input/decoder.hpp"
#include "sample/formats/readers.hpp"
#include "sample/model/builder.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

constexpr uint32_t kNamesTag = 0xaa000000;
constexpr uint32_t kFunctionsTag = 0xac000000;

class GccReader {
 public:
  GccReader(Bytes file, Layout& layout, Profile& profile)
      : in_(file, {0, file.size()}, Section::Header, SampleReason::Malformed, Decoder::End::OfFile),
        layout_(layout),
        profile_(profile),
        builder_(profile) {}

  Result<> read(Findings& findings) {
    in_.take(4);
    const auto version = in_.fixed<uint32_t>();
    in_.take(4);
    const bool has_letters = version == load<uint32_t>(as_bytes("*704").data());
    layout_.version = has_letters ? kGccVersionOfLlvm : version;
    if (!has_letters && version != 1 && version != 2) {
      return fail(Diagnostic(SampleReason::UnknownVersion)
                      .at(Section::Header, {4, 4})
                      .with("version", uint64_t{version})
                      .with("known", "1, 2 and 407 of GCC's format"));
    }
    read_section(Section::Names, kNamesTag, [&] {
      const uint64_t size = uint64_t{in_.fixed<uint32_t>()} * (version == 2 ? 1 : 4);
      const std::string_view padded = as_text(in_.take(size));
      layout_.names.push_back(profile_.names.intern(padded.substr(0, padded.find('\0'))));
    });
    read_section(Section::Functions, kFunctionsTag, [&] { read_function(); });
    // The lists of modules and the working set may follow. No compiler uses them.
    TRY(in_.outcome());
    builder_.finish(findings);
    return {};
  }

 private:
  void read_section(Section section, uint32_t tag, const auto& read_item) {
    if (!in_.is_sound()) return;
    const uint64_t start = in_.offset();
    in_.enter(section);
    if (in_.fixed<uint32_t>() != tag) in_.reject(start, "it does not begin with its tag");
    in_.take(4);  // A length, which writers fill in differently.
    repeat(in_.fixed<uint32_t>(), read_item);
    layout_.sections.push_back({std::to_underlying(section), 0, {start, in_.offset() - start}});
  }

  void repeat(uint32_t count, const auto& read) {
    for (; count > 0 && in_.is_sound(); --count) read();
  }

  template <typename Index>
  NameId read_name() {
    const uint64_t start = in_.offset();
    const auto index = in_.fixed<Index>();
    if (index < layout_.names.size()) return layout_.names[static_cast<size_t>(index)];
    in_.out_of_range(start, "the index of a name");
    return kNoName;
  }

  Place read_place() {
    const auto word = in_.fixed<uint32_t>();
    return {word >> 16, word & 0xffff};
  }

  void read_function() {
    const auto head = in_.fixed<uint64_t>();
    entries_.clear();
    read_body({}, 0);
    if (!in_.is_sound()) return;
    // Each alias of a function repeats all its samples.
    if (entries_[0].value > 0 && !sampled_.insert(entries_[0].name).second)
      entries_ = {{.name = entries_[0].name}};
    if (head > 0) entries_.push_back({.value = head, .depth = 1, .kind = EntryKind::Head});
    builder_.append({}, entries_);
  }

  /// Gives the total, which this format does not store.
  uint64_t read_body(Place called_at, uint16_t depth) {
    if (depth > limits::kInlineDepth) {
      in_.stop(Diagnostic(SampleReason::TooDeep)
                   .at(Section::Functions, {in_.offset(), 0})
                   .with("limit", limits::kInlineDepth));
    }
    const size_t own = entries_.size();
    const auto inner = static_cast<uint16_t>(depth + 1);
    entries_.push_back({0, called_at, read_name<uint32_t>(), depth, EntryKind::Callee});
    const auto lines = in_.fixed<uint32_t>();
    const auto callees = in_.fixed<uint32_t>();
    uint64_t total = 0;
    repeat(lines, [&] {
      const Place place = read_place();
      const auto targets = in_.fixed<uint32_t>();
      entries_.push_back({in_.fixed<uint64_t>(), place, kNoName, inner, EntryKind::Line});
      total = saturating_add(total, entries_.back().value);
      repeat(targets, [&] {
        in_.take(4);  // The kind of histogram, whose number differs between releases of GCC.
        const NameId name = read_name<uint64_t>();
        entries_.push_back({in_.fixed<uint64_t>(), place, name, inner, EntryKind::Target});
      });
    });
    repeat(callees, [&] { total = saturating_add(total, read_body(read_place(), inner)); });
    return entries_[own].value = total;
  }

  Decoder in_;
  Layout& layout_;
  Profile& profile_;
  Builder builder_;
  Entries entries_;
  std::set<NameId> sampled_;
};

}  // namespace

Result<> read_gcc(Bytes file, Layout& layout, Profile& profile, Findings& findings) {
  layout.format = Format::SampleGcc;
  return GccReader(file, layout, profile).read(findings);
}

}  // namespace proflens::sample
