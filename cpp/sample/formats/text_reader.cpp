#include <algorithm>
#include <string>
#include <utility>

#include "base/diagnostics/limits.hpp"
#include "base/text_lines.hpp"
#include "sample/formats/readers.hpp"
#include "sample/formats/text_syntax.hpp"
#include "sample/model/builder.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

std::optional<uint64_t> padded_decimal(std::string_view digits) {
  return text::parse_number(text::trimmed(digits));
}

/// Takes ":number" off the end of a text that has a name before it.
std::optional<uint64_t> take_last_number(std::string_view& text) {
  const size_t colon = text.rfind(':');
  if (colon == text.npos || colon == 0) return std::nullopt;
  return padded_decimal(std::exchange(text, text.substr(0, colon)).substr(colon + 1));
}

class TextReader {
 public:
  explicit TextReader(Profile& profile) : profile_(profile), builder_(profile) {}

  Result<> read(Bytes file, Findings& findings) {
    for (text::Lines lines(file); !lines.at_end();) {
      line_ = lines.take();
      if (line_.text.contains('\0')) return bad_line("has a zero byte");
      TRY(line_.indent.empty() ? begin_function() : read_indented());
    }
    end_function();
    builder_.finish(findings);
    return {};
  }

 private:
  Failure bad_line(const char* problem) const {
    return fail(Diagnostic(SampleReason::BadLine)
                    .at(Section::Functions, line_.range)
                    .at_line(line_.number)
                    .with_private("text", excerpt(line_.text))
                    .with("problem", problem));
  }

  Failure too_deep() const {
    return fail(Diagnostic(SampleReason::TooDeep)
                    .at(Section::Functions, line_.range)
                    .at_line(line_.number)
                    .with("limit", limits::kInlineDepth));
  }

  NameId id_of(std::string_view name) { return intern_spelling(name, profile_); }

  void end_function() {
    if (!entries_.empty()) builder_.append(callers_, entries_);
  }

  Result<> begin_function() {
    end_function();
    std::string_view name = line_.text;
    const auto head = take_last_number(name);
    const auto total = take_last_number(name);
    if (!head || !total) {
      const bool has_place = parse_place(line_.text.substr(0, line_.text.find(':'))).has_value();
      return bad_line(has_place ? "has lost its indentation"
                                : "is not indented, and is not `name:total:head`");
    }
    const bool is_context = name.starts_with('[');
    if (!entries_.empty() && is_context != profile_.has(Contexts))
      return bad_line("mixes contexts with plain functions");
    auto context = is_context ? parse_context(name, std::bind_front(&TextReader::id_of, this))
                              : Context{.name = id_of(name)};
    if (!context) return bad_line("has a context that is not `[caller:offset @ function]`");
    if (context->callers.size() > limits::kInlineDepth) return too_deep();
    if (is_context) profile_.traits |= Contexts;
    if (context->has_wide_offsets()) profile_.traits |= WideOffsets;

    callers_ = std::move(context->callers);
    entries_ = {{.value = *total, .name = context->name}};
    open_bodies_ = 1;
    add_unless_zero(*head, EntryKind::Head);
    return {};
  }

  void add_unless_zero(uint64_t value, EntryKind kind) {
    if (value != 0) entries_.push_back({.value = value, .depth = open_bodies_, .kind = kind});
  }

  Result<> read_indented() {
    if (line_.indent.find_first_not_of(' ') != std::string_view::npos)
      return bad_line("is indented by tabs, and only spaces tell its depth");
    if (entries_.empty()) return bad_line("is indented, but follows no function");
    // As in LLVM, a line that is indented too far belongs to the innermost body.
    open_bodies_ = static_cast<uint16_t>(std::min<size_t>(open_bodies_, line_.indent.size()));
    if (line_.text.starts_with('!')) return read_metadata();

    const size_t colon = line_.text.find(':');
    const std::string_view where = line_.text.substr(0, colon);
    const auto place = parse_place(where);
    if (!place || colon == std::string_view::npos)
      return bad_line("does not begin with an offset and a colon");
    // LLVM holds an offset to this only where it has no discriminator.
    if (place->offset > kLargestOffset && !where.contains('.'))
      return bad_line("has an offset above 65535");
    if (place->offset > kLargestOffset) profile_.traits |= WideOffsets;

    std::string_view rest = text::trimmed(line_.text.substr(colon + 1));
    if (rest.starts_with(kTypesWord)) {
      profile_.traits |= VTables;
      return read_named_counts(rest.substr(kTypesWord.size()), *place, EntryKind::Type);
    }
    const size_t space = std::min(rest.find(' '), rest.size());
    if (const auto samples = padded_decimal(rest.substr(0, space))) {
      entries_.push_back({*samples, *place, kNoName, open_bodies_, EntryKind::Line});
      return read_named_counts(rest.substr(space), *place, EntryKind::Target);
    }
    const auto total = take_last_number(rest);
    if (!total)
      return bad_line("has neither a number of samples nor `callee:total` after its offset");
    if (line_.indent.size() > open_bodies_)
      return bad_line("is indented too far to tell which lines belong to its callee");
    if (open_bodies_ > limits::kInlineDepth) return too_deep();
    entries_.push_back({*total, *place, id_of(rest), open_bodies_++, EntryKind::Callee});
    return {};
  }

  Result<> read_named_counts(std::string_view list, Place place, EntryKind kind) {
    const auto first = static_cast<ptrdiff_t>(entries_.size());
    for (list = text::trimmed(list); !list.empty();) {
      const auto item = take_named_count(list);
      if (!item) return bad_line("has a name without `:count` after it");
      entries_.push_back({item->count, place, id_of(item->name), open_bodies_, kind});
    }
    // As in LLVM, the last count stands if one line repeats a name.
    const std::span added(entries_.begin() + first, entries_.end());
    if (added.size() < 2) return {};
    std::ranges::reverse(added);
    const auto hash_of = [&](const Entry& entry) { return profile_.names.ref(entry.name); };
    std::ranges::stable_sort(added, {}, hash_of);
    entries_.resize(entries_.size() - std::ranges::unique(added, {}, &Entry::name).size());
    return {};
  }

  Result<> read_metadata() {
    const auto value_after = [&](std::string_view word) {
      return line_.text.starts_with(word) ? padded_decimal(line_.text.substr(word.size()))
                                          : std::nullopt;
    };
    if (const auto checksum = value_after(kChecksumLine)) {
      profile_.traits |= Probes;
      add_unless_zero(*checksum, EntryKind::Checksum);
    } else if (const auto attributes = value_after(kAttributesLine)) {
      if ((*attributes & kShouldBeInlined) != 0) profile_.traits |= PreInlined;
      if (*attributes != 0) profile_.traits |= HasAttributes;
      add_unless_zero(*attributes, EntryKind::Attributes);
    } else if (line_.text == kFlatLine) {
      profile_.traits |= SplitLayout;
    } else {
      return bad_line("is not `!CFGChecksum: number`, `!Attributes: number` or `!Flat`");
    }
    return {};
  }

  Profile& profile_;
  Builder builder_;
  text::Line line_;
  std::vector<Caller> callers_;
  Entries entries_;
  /// The function, and the callees that the next line may be inside of.
  uint16_t open_bodies_ = 0;
};

}  // namespace

Result<> read_text(Bytes file, Layout& layout, Profile& profile, Findings& findings) {
  layout.format = Format::SampleText;
  return TextReader(profile).read(file, findings);
}

}  // namespace proflens::sample
