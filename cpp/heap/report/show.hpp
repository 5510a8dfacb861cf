#pragma once

#include <cstdint>
#include <string>

#include "base/bytes/sink.hpp"
#include "heap/report/explorer.hpp"

namespace proflens::heap {

struct ShowOptions {
  SiteOrder order = SiteOrder::Size;
  /// Keeps the sites that have this in the name of some frame.
  std::string function;
  /// 0 for all.
  uint32_t topn = 0;

  Listing<json::SiteFigures> select(const Explorer& explorer) const;
};

/// The allocation sites with their stacks, for people.
void write_sites(const Explorer& explorer, const ShowOptions& options, Sink& out);

/// An indexed profile as `llvm-profdata show --memory` prints it in LLVM 22.
void write_yaml(const Profile& profile, Sink& out);

}  // namespace proflens::heap
