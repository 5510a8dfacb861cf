#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/pattern.hpp"

namespace proflens {

/// `--function` and `--no-function`, which may match anywhere in a stored name. Either may be
/// empty.
class NameFilter {
 public:
  static Result<NameFilter> compile(const std::string& wanted, const std::string& unwanted);

  bool accepts(std::string_view name) const;

 private:
  std::optional<Pattern> wanted_;
  std::optional<Pattern> unwanted_;
};

}  // namespace proflens
