#include "instr/doctor/capture.hpp"

#include <charconv>
#include <numeric>
#include <utility>

#include "base/text_lines.hpp"
#include "instr/doctor/capture_rows.hpp"
#include "instr/doctor/name_recovery.hpp"
#include "instr/doctor/reading.hpp"

namespace proflens {
namespace {

std::optional<uint64_t> number_in(std::string_view word, int base) {
  uint64_t value = 0;
  const char* const first = std::to_address(word.begin());
  const auto [end, error] = std::from_chars(first, first + word.size(), value, base);
  return error == std::errc() && end == first + word.size() ? std::optional(value) : std::nullopt;
}

/// Joins the rows of a dump, and passes over the log lines among them.
class RowJoiner {
 public:
  explicit RowJoiner(bool words_are_numbers) : words_are_numbers_(words_are_numbers) {}

  void add(const text::Line& line) {
    split_words(line.text, words_);
    if (layout_ && line.text == "*") {
      repeats_ = true;
      return;
    }
    if (std::exchange(repeats_, false)) repeat_last_row();
    std::optional<std::string> row = layout_ ? layout_->bytes_in(words_) : std::nullopt;
    if (!row && start_dump(line)) row = layout_->bytes_in(words_);
    if (row) {
      add_row(*std::move(row));
    } else {
      // od and hexdump end with an address alone.
      capture_.has_log_lines |= !layout_ || words_.size() > 1 || !number_in(line.text, 16);
    }
  }

  std::optional<Capture> finish() && {
    capture_.bytes += short_row_;
    return layout_ ? std::optional(std::move(capture_)) : std::nullopt;
  }

 private:
  bool start_dump(const text::Line& line) {
    auto layout = RowLayout::starting_at(words_, words_are_numbers_);
    if (!layout) return false;
    if (!layout_) capture_.first_line = line.range;
    layout_ = std::move(layout);
    capture_.encoding = layout_->encoding();
    return true;
  }

  /// A short row counts only as the last of a dump, and only if it ends on a word: before a full
  /// one, it was a log line that happens to be valid digits.
  void add_row(std::string row) {
    if (row.size() < layout_->full_size()) {
      const bool is_last = short_row_.empty() && (capture_.bytes.size() + row.size()) % 4 == 0;
      if (is_last) short_row_ = std::move(row);
      capture_.has_log_lines |= !is_last;
      return;
    }
    if (signature_of(as_bytes(row))) capture_.bytes += short_row_;
    short_row_.clear();
    learn_address_base();
    capture_.bytes += row;
    last_row_ = std::move(row);
  }

  /// The first two rows are one row's size apart.
  void learn_address_base() {
    const std::string_view before = std::exchange(last_address_, layout_->address_in(words_));
    for (const int base : {16, 8, 10}) {
      const auto from = number_in(before, base);
      if (address_base_ == 0 && from && number_in(last_address_, base) == *from + last_row_.size())
        address_base_ = base;
    }
  }

  /// od and hexdump write `*` for the rows that are like the one before.
  void repeat_last_row() {
    constexpr uint64_t kMostRepeatedBytes = uint64_t{64} << 20;
    if (address_base_ == 0) return;
    const auto from = number_in(last_address_, address_base_);
    const auto to = number_in(layout_->address_in(words_), address_base_);
    if (!from || !to || *to - *from > kMostRepeatedBytes - repeated_bytes_) return;
    repeated_bytes_ += *to - *from;
    for (uint64_t rows = (*to - *from) / last_row_.size(); rows > 1; --rows)
      capture_.bytes += last_row_;
  }

  bool words_are_numbers_;
  std::vector<std::string_view> words_;
  std::optional<RowLayout> layout_;
  Capture capture_{};
  std::string last_row_;
  std::string short_row_;
  std::string_view last_address_;
  int address_base_ = 0;
  bool repeats_ = false;
  uint64_t repeated_bytes_ = 0;
};

std::optional<Capture> join_rows(Bytes text, bool words_are_numbers) {
  RowJoiner joiner(words_are_numbers);
  for (text::Lines lines(text); !lines.at_end();) joiner.add(lines.take());
  return std::move(joiner).finish();
}

/// A record is a colon, then its length, address, type and data, and a checksum that makes it 0.
std::optional<std::string> intel_record_in(std::string_view line) {
  constexpr size_t kOverhead = 5;
  const std::string_view digits = line.substr(line.rfind(':') + 1);
  auto record = line.contains(':') ? from_hex(digits.substr(0, digits.find('\x1b'))) : std::nullopt;
  if (!record || record->size() != kOverhead + static_cast<uint8_t>(record->front()) ||
      std::accumulate(record->begin(), record->end(), uint64_t{0}) % 256 != 0) {
    return std::nullopt;
  }
  return record;
}

std::optional<Capture> join_intel_records(Bytes text) {
  enum Type : char { Data, End };
  Capture capture{Capture::IntelHex};
  std::optional<uint16_t> next_address;
  for (text::Lines lines(text); !lines.at_end();) {
    const text::Line line = lines.take();
    const auto record = intel_record_in(line.text);
    capture.has_log_lines |= !record || !line.text.starts_with(':');
    if (record && (*record)[3] == End) next_address.reset();
    if (!record || (*record)[3] != Data) continue;
    const auto address = load<uint16_t>(as_bytes(*record).data() + 1, ByteOrder::Big);
    // After a lost line, all that follows would be out of place.
    if (next_address && address != *next_address) break;
    if (capture.bytes.empty()) capture.first_line = line.range;
    const std::string_view data = std::string_view(*record).substr(4, record->size() - 5);
    capture.bytes += data;
    next_address = static_cast<uint16_t>(address + data.size());
  }
  const Bytes bytes = as_bytes(capture.bytes);
  return find_magic(bytes, 0) < bytes.size() ? std::optional(std::move(capture)) : std::nullopt;
}

/// A dump of 64-bit numbers spells the header of a big-endian profile too, but not its names.
int readability_of(const std::optional<Capture>& capture) {
  if (!capture || !signature_of(as_bytes(capture->bytes))) return 0;
  const auto part = part_at(as_bytes(capture->bytes), 0);
  return part && names_begin_at(*part, part->range(Section::Names).offset) ? 2 : 1;
}

}  // namespace

std::optional<Capture> find_capture(std::string_view text) {
  if (auto records = join_intel_records(as_bytes(text))) return records;
  auto in_order = join_rows(as_bytes(text), false);
  auto as_numbers = join_rows(as_bytes(text), true);
  const int first = readability_of(in_order);
  if (readability_of(as_numbers) > first) return as_numbers;
  return first > 0 ? std::move(in_order) : std::nullopt;
}

}  // namespace proflens
