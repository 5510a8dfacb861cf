#include "paths/gcov_prefix.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include "paths/reasons.hpp"

namespace proflens::paths {

GcovPrefix::GcovPrefix(const Variables& environment, bool is_gcc)
    : prefix_(value_of(environment, kGcovPrefix)), strip_(value_of(environment, kGcovPrefixStrip)) {
  // Like the runtime, take the number that the value begins with.
  if (strip_) levels_ = std::strtoll(strip_->c_str(), nullptr, 10);
  strips_alone_ = is_gcc && levels_ > 0;
}

Result<std::string> GcovPrefix::apply(std::string_view path, PathSyntax syntax) const {
  if (!is_set() && !strips_alone_) return std::string(path);
  size_t start = 0;
  int64_t left = levels_;
  // A separator at the very start ends no directory.
  for (size_t i = 1; i < path.size() && left > 0; ++i) {
    if (!syntax.is_separator(path[i])) continue;
    start = i;
    --left;
  }
  std::string moved = syntax.joined(is_set() ? *prefix_ : ".", path.substr(start));
  if (start == 0 && syntax.has_drive(path)) {
    return fail(Diagnostic(PathReason::DriveAfterPrefix).with_private("path", excerpt(moved)));
  }
  return moved;
}

void GcovPrefix::list(Effect effect, std::vector<Setting>& settings) const {
  const auto add = [&](std::string_view name, const std::string& value, Effect own) {
    settings.push_back({Source::Environment, fmt::format("{}={}", name, value), own});
  };
  if (prefix_) add(kGcovPrefix, *prefix_, is_set() ? effect : Effect::Empty);
  if (!strip_) return;
  const bool is_void = effect == Effect::Relocates && levels_ <= 0 && *strip_ != "0";
  add(kGcovPrefixStrip, *strip_,
      !is_set() && !strips_alone_ ? Effect::NoPrefix
      : is_void                   ? Effect::NotAPositiveNumber
                                  : effect);
}

}  // namespace proflens::paths
