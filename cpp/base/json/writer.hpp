#pragma once

#include <concepts>
#include <ranges>
#include <variant>

#include "base/bytes/numbers.hpp"
#include "base/bytes/sink.hpp"
#include "base/json/declaration.hpp"

namespace proflens::json {

/// A `Count` or a `Hex` is a string, because JavaScript's numbers hold only 53 bits. For the
/// engine it is `{"$bigint": string}`, so that one rule revives them all.
enum class BigNumbers { AsStrings, Tagged };

/// Writes any declared value on one line, in ASCII. Bytes that are not UTF-8 become U+FFFD.
class Writer {
 public:
  explicit Writer(Sink& out, BigNumbers big_numbers = BigNumbers::AsStrings)
      : out_(out), big_numbers_(big_numbers) {}

  template <typename T>
  void write(const T& value) {
    if constexpr (Declared<T> || kIsA<T, Dictionary> || IsById<T>) {
      out_ << "{";
      write_fields(value);
      out_ << "}";
    } else if constexpr (HasIds<T>) {
      write_scalar(id_of(value));
    } else if constexpr (kIsA<T, std::optional>) {
      value ? write(*value) : write_scalar(nullptr);
    } else if constexpr (kIsA<T, std::variant>) {
      std::visit([&](const auto& held) { this->write(held); }, value);
    } else if constexpr (kIsA<T, Stream>) {
      write_list(value.size, value.item, value.has_line_for_each);
    } else if constexpr (kIsA<T, std::vector>) {
      write_list(value.size(), [&](size_t index) -> auto& { return value[index]; }, false);
    } else if constexpr (std::unsigned_integral<T> && !std::same_as<T, bool>) {
      out_ << uint64_t{value};
    } else {
      write_scalar(value);
    }
  }

  /// Without braces, for an object that is written in parts.
  template <typename T>
  void write_fields(const T& object) {
    bool is_first = true;
    write_fields(object, is_first);
  }

 private:
  template <typename T>
  void write_fields(const T& object, bool& is_first) {
    const auto write_field = [&]<typename Member>(std::string_view name, const Member& member) {
      if constexpr (kIsA<Member, Spliced>) {
        write_fields(member.fields, is_first);
      } else if constexpr (kIsA<Member, Omittable>) {
        if (!member) return;
        write_key(name, is_first);
        write(*member);
      } else {
        write_key(name, is_first);
        write(member);
      }
    };
    if constexpr (kIsA<T, std::optional>) {
      if (object) write_fields(*object, is_first);
    } else if constexpr (kIsA<T, Dictionary>) {
      for (const auto& [key, value] : object) write_field(key, value);
    } else if constexpr (IsById<T>) {
      for (size_t index = 0; index < object.size(); ++index)
        write_field(id_of(static_cast<typename T::Key>(index)), object[index]);
    } else {
      for_each_field(object, write_field);
    }
  }

  void write_list(size_t size, const auto& item, bool has_line_for_each) {
    out_ << "[";
    for (size_t index = 0; index < size; ++index) {
      out_ << (index > 0 ? "," : "") << (has_line_for_each ? "\n" : "");
      write(item(index));
    }
    out_ << "]";
  }

  void write_key(std::string_view name, bool& is_first);
  void write_scalar(std::nullptr_t);
  void write_scalar(std::same_as<bool> auto value) { out_ << (value ? "true" : "false"); }
  void write_scalar(double value);
  void write_scalar(std::string_view text);
  void write_scalar(Count count);
  void write_scalar(Hex hash);
  void write_big_number(std::string_view digits);

  Sink& out_;
  BigNumbers big_numbers_;
};

/// One document, and the line feed after it.
void write_document(const auto& document, Sink& out) {
  Writer(out).write(document);
  out << "\n";
}

std::string text_of(const auto& value, BigNumbers big_numbers = BigNumbers::AsStrings) {
  return collect([&](Sink& out) { Writer(out, big_numbers).write(value); });
}

}  // namespace proflens::json
