#pragma once

#include <regex.h>

#include <memory>
#include <string>
#include <string_view>

#include "base/diagnostics/result.hpp"

namespace proflens {

/// A POSIX extended regular expression, which may match anywhere in a text.
class Pattern {
 public:
  /// `option` says in a message what the user gave the pattern for.
  static Result<Pattern> compile(const std::string& text, std::string_view option);

  bool is_found_in(std::string_view text) const;

 private:
  struct Free {
    void operator()(regex_t* compiled) const;
  };

  explicit Pattern(regex_t* compiled) : compiled_(compiled) {}

  std::unique_ptr<regex_t, Free> compiled_;
};

}  // namespace proflens
