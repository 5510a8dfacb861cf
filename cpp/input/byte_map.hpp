#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes/bytes.hpp"

namespace proflens {

/// Some bytes, decoded.
struct DecodedField {
  ByteRange range;
  /// The stored name of the function that it belongs to, if any is known.
  std::string function;
  /// What it is a part of, such as "record 12".
  std::string owner;
  std::string name;
  std::string value;
};

/// Collects the fields that overlap a window of a file.
class FieldList {
 public:
  FieldList(Bytes file, ByteRange window) : file_(file), window_(clipped(window, file.size())) {}

  ByteRange window() const { return window_; }
  /// Sets whose fields follow.
  void begin(std::string owner, std::string_view function = "");
  /// Whether `add` would keep a field there. One that is cut off is not decoded.
  bool wants(ByteRange range) const {
    return range.overlaps(window_) && range.end() <= file_.size();
  }
  void add(ByteRange range, std::string name, std::string value);

  enum class Style { Decimal, Signed, Hex };
  void add_number(ByteRange range, std::string name, ByteOrder order, Style style = Style::Decimal);
  /// Calls `visit(index, range)` for the elements of an array that overlap the window.
  void for_each_element(ByteRange array, uint64_t stride,
                        const std::function<void(uint64_t, ByteRange)>& visit) const;

  std::vector<DecodedField> take();

 private:
  Bytes file_;
  ByteRange window_;
  std::string owner_;
  std::string function_;
  std::vector<DecodedField> fields_;
};

/// A section, or bytes that belong to none.
struct Region {
  /// A section's name, "padding" or "unknown".
  std::string_view id;
  /// The bytes that the file has.
  ByteRange range;
  /// How many more it should have.
  uint64_t missing = 0;
  /// Which profile of a raw file, from 1. 0 outside of any.
  uint64_t profile = 0;
  std::function<void(FieldList&)> decode;
};

/// Accounts for every byte of a file, whatever state it is in. The bytes must outlive it.
class ByteMap {
 public:
  explicit ByteMap(Bytes file) : file_(file) {}

  /// In order, without gaps or overlaps.
  const std::vector<Region>& regions() const { return regions_; }
  std::vector<DecodedField> fields_in(ByteRange window) const;

  // For the formats.
  Bytes file() const { return file_; }
  /// Where the regions so far end, with what they miss.
  uint64_t end() const { return end_; }
  void add(std::string_view id, ByteRange declared, uint64_t profile = 0,
           std::function<void(FieldList&)> decode = {});
  /// A region whose fields are its lines.
  void add_text(ByteRange range);
  /// After the last region. `least_size` is how long the file is known to have been.
  void finish(uint64_t least_size);

 private:
  Bytes file_;
  uint64_t end_ = 0;
  std::vector<Region> regions_;
};

}  // namespace proflens
