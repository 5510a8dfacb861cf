#include "workspace/link/payload.hpp"

#include <algorithm>
#include <utility>

#include <array>
#include <ranges>
#include "base/bytes/cursor.hpp"
#include "base/bytes/leb128.hpp"
#include "base/diagnostics/transport_reasons.hpp"
#include "base/diagnostics/wording.hpp"
#include "workspace/catalogues.hpp"

namespace proflens::link {
namespace {

constexpr uint64_t kLongestList = 256;
constexpr uint64_t kLongestText = 4096;
/// The page's numbers hold 53 bits, and it adds these up.
constexpr uint64_t kLargestExtent = uint64_t{1} << 52;

/// Writes or reads, so that the layout is stated once. After a fault it reads only zeros.
class Channel {
 public:
  Channel() = default;
  explicit Channel(Bytes payload) : cursor_(Cursor(payload, {0, payload.size()})) {}

  template <typename Number>
  void number(Number& value, uint64_t most = UINT64_MAX) {
    if (!cursor_) return append_uleb128(written, static_cast<uint64_t>(value));
    const auto read = fault ? 0 : cursor_->read_uleb128();
    value =
        static_cast<Number>(require(read && *read <= most, "a number is out of range") ? *read : 0);
  }

  void text(std::string& value) {
    uint64_t length = std::min<uint64_t>(value.size(), kLongestText);
    number(length, kLongestText);
    if (!cursor_) {
      written.append(value, 0, static_cast<size_t>(length));
    } else if (require(cursor_->has(length), "it ends inside a text")) {
      value = as_text(cursor_->take(length));
    }
  }

  /// One of the `known` values, by its id.
  template <typename Value>
  void id(Value& value, std::ranges::range auto&& known, const char* what, auto id_of) {
    std::string name(id_of(value));
    text(name);
    if (!cursor_ || fault) return;
    const auto found = std::ranges::find(known, name, id_of);
    if (found != std::ranges::end(known)) {
      value = *found;
    } else {
      fault = Diagnostic(TransportReason::LinkTooNew)
                  .with("detail", std::string("it has an unknown ") + what);
    }
  }

  template <typename Item, typename Each>
  void list(std::vector<Item>& items, Each each, const Item& blank = {}) {
    uint64_t count = std::min<uint64_t>(items.size(), kLongestList);
    number(count, kLongestList);
    for (size_t index = 0; index < count && !fault; ++index) {
      each(cursor_ ? items.emplace_back(blank) : items[index]);
    }
  }

  template <typename Item, typename Each>
  void optional(std::optional<Item>& item, Each each, const Item& blank = {}) {
    bool is_present = item.has_value();
    number(is_present, 1);
    if (is_present) each(cursor_ ? item.emplace(blank) : *item);
  }

  bool require(bool condition, const char* detail) {
    if (!condition && cursor_ && !fault)
      fault = Diagnostic(TransportReason::LinkAltered).with("detail", detail);
    return condition;
  }

  bool is_at_end() const { return !cursor_ || cursor_->at_end(); }

  std::string written;
  std::optional<Diagnostic> fault;

 private:
  std::optional<Cursor> cursor_;
};

class Layout {
 public:
  Layout(Channel& channel, SharedReport& report) : io_(channel), report_(report) {}

  void transfer() {
    for (uint64_t* const count : {&report_.files, &report_.with_errors, &report_.with_warnings}) {
      io_.number(*count, kLargestExtent);
    }
    word(report_.consumer);
    io_.list(report_.evidence, [&](SharedFile& each) { file(each); });
    io_.list(report_.groups, [&](SharedGroup& each) { group(each); });
    io_.require(report_.with_errors + report_.with_warnings <= report_.files,
                "its numbers of files do not add up");
    io_.require(io_.is_at_end(), "there are bytes after its end");
  }

 private:
  void word(std::string& text) {
    io_.text(text);
    io_.require(text.size() <= 40 &&
                    text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == text.npos,
                "an id has characters that no id has");
  }

  void file(SharedFile& file) {
    io_.number(file.number, report_.files);
    io_.text(file.name);
    io_.number(file.size);
    io_.optional(file.format, [&](Format& format) {
      constexpr auto kFormats =
          std::views::iota(size_t{0}, std::size(kFormatIds)) |
          std::views::transform([](size_t number) { return static_cast<Format>(number); });
      io_.id(format, kFormats, "format", [](Format f) { return name_of(f); });
    });
    io_.list(file.versions, [&](uint32_t& version) { io_.number(version, UINT32_MAX); });
    io_.require(file.versions.empty() || file.format.value_or(Format::Text) != Format::Text,
                "a version has no format");
    io_.number(file.gzipped, 1);
    io_.optional(file.functions, [&](uint64_t& functions) { io_.number(functions); });
    io_.number(file.flags);
    io_.number(file.header_offset, kLargestExtent);
    io_.text(file.header);
    io_.list(file.regions, [&](SharedRegion& region) {
      word(region.section);
      for (uint64_t* const number : {&region.length, &region.missing, &region.profile}) {
        *number = std::min(*number, kLargestExtent);
        io_.number(*number, kLargestExtent);
      }
    });
    io_.optional(file.salvage, [&](Diagnostic& each) { diagnostic(each); }, blank_);
  }

  void group(SharedGroup& group) {
    io_.id(group.code, all_codes() | std::views::transform(&CodeEntry::code), "code",
           [](Code code) { return entry_of(code).id; });
    io_.number(group.severity, std::to_underlying(Severity::Error));
    io_.number(group.count, kLargestExtent);
    io_.number(group.files, report_.files);
    io_.number(group.file, report_.files);
    io_.list(
        group.diagnostics,
        [&](Diagnostic& each) {
          diagnostic(each);
          io_.require(each.code() == group.code, "a message does not belong to its code");
        },
        blank_);
    io_.list(group.file_names, [&](std::string& name) { io_.text(name); });
  }

  void diagnostic(Diagnostic& found) {
    io_.id(found.reason, all_reasons(), "message",
           [](Reason reason) { return entry_of(reason).id; });
    io_.number(found.severity, std::to_underlying(Severity::Error));
    std::string llvm_error(found.llvm_error);
    word(llvm_error);
    found.llvm_error = *report_.texts->insert(llvm_error).first;
    io_.optional(
        found.section,
        [&](SectionId& section) {
          io_.id(section, all_sections(), "section", [](SectionId each) { return each.id(); });
        },
        SectionId(""));
    io_.optional(found.range, [&](ByteRange& range) {
      io_.number(range.offset);
      io_.number(range.length);
    });
    io_.optional(found.line, [&](uint64_t& line) { io_.number(line); });
    io_.list(found.facts, [&](Fact& each) { fact(each); });
    io_.require(has_every_fact(found), "a message lacks one of its facts");
  }

  void fact(Fact& fact) {
    word(fact.name);
    io_.number(fact.is_private, 1);
    const FactValue blanks[] = {uint64_t{0}, Hex{}, Count{}, std::string(),
                                std::vector<std::string>()};
    size_t type = fact.value.index();
    io_.number(type, std::size(blanks) - 1);
    if (type != fact.value.index()) fact.value = blanks[type];
    if (auto* const number = std::get_if<uint64_t>(&fact.value)) io_.number(*number);
    if (auto* const hex = std::get_if<Hex>(&fact.value)) io_.number(hex->value);
    if (auto* const count = std::get_if<Count>(&fact.value)) io_.number(count->value);
    if (auto* const text = std::get_if<std::string>(&fact.value)) io_.text(*text);
    if (auto* const texts = std::get_if<std::vector<std::string>>(&fact.value)) {
      io_.list(*texts, [&](std::string& text) { io_.text(text); });
    }
  }

  Channel& io_;
  SharedReport& report_;
  const Diagnostic blank_{all_reasons().front()};
};

}  // namespace

std::string write_payload(SharedReport report) {
  Channel channel;
  Layout(channel, report).transfer();
  return std::move(channel.written);
}

Result<SharedReport> read_payload(Bytes payload) {
  Channel channel(payload);
  SharedReport report;
  Layout(channel, report).transfer();
  if (channel.fault) return fail(*std::move(channel.fault));
  return report;
}

}  // namespace proflens::link
