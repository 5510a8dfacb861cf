#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/demangle/cursor.hpp"
#include "base/demangle/limits.hpp"
#include "base/demangle/schemes.hpp"

namespace proflens::demangling {

// Prints a symbol as it reads it, with a method for each production of "v0 Symbol Format" in the
// rustc book, and in the form that the book recommends.
class RustV0Printer {
 public:
  // `body` is the symbol after `_R`, which is where backreferences count from.
  explicit RustV0Printer(std::string_view body) : in_(body) {}

  std::optional<Demangled> symbol();

 private:
  // Generic arguments need `::` before them in a value's path. Those of a trait object's trait are
  // left open, because its associated types go into the same brackets.
  enum class PathUse { Value, Type, DynTrait };

  struct Identifier {
    std::string_view bytes;
    bool punycode = false;
  };

  // Held by every production that can recur.
  class Level {
   public:
    explicit Level(RustV0Printer& printer) : printer_(printer) {
      if (++printer_.depth_ > kMaxRustDepth) printer_.in_.fail();
      printer_.spend(1);
    }
    ~Level() { --printer_.depth_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    RustV0Printer& printer_;
  };

  // rust_v0.cpp
  void spend(size_t steps);
  void print(std::string_view text);
  void print_number(uint64_t number, int base = 10);
  void print_identifier(Identifier name);
  uint64_t base62();
  uint64_t tagged_number(char tag);
  Identifier identifier();
  bool path(PathUse use);  // Whether it left a bracket open.
  void hidden_path();
  void nested_path(PathUse use);
  void generic_argument();

  // rust_v0_types.cpp
  void type();
  void reference(std::string_view mutability);
  void function_pointer();
  void dyn_type();
  void dyn_trait();
  void pattern();
  void binder();
  void print_lifetime(uint64_t index);

  // rust_v0_consts.cpp
  void constant();
  std::string_view const_data();
  void integer();
  void string_literal();
  void fields();
  void print_escaped(uint64_t code, char quote);

  // Reads items up to an E and returns their number.
  template <typename Item>
  size_t list(std::string_view separator, Item item) {
    size_t count = 0;
    for (; in_.more_items(); ++count) {
      if (count > 0) print(separator);
      item();
    }
    return count;
  }

  template <typename Item>
  void tuple(Item item) {
    print("(");
    print(list(", ", item) == 1 ? ",)" : ")");
  }

  // Called after the B. One that points into its own production ends at the depth limit.
  template <typename Target>
  void backref(Target target) {
    const size_t tag_position = in_.position() - 1;
    const uint64_t position = base62();
    if (position >= tag_position) in_.fail();
    if (hidden_ || in_.failed()) return;
    const size_t resume = in_.position();
    in_.seek(static_cast<size_t>(position));
    target();
    in_.seek(resume);
  }

  Cursor in_;
  std::string text_;
  size_t depth_ = 0;
  size_t steps_ = 0;
  uint64_t bound_lifetimes_ = 0;
  bool hidden_ = false;
};

}  // namespace proflens::demangling
