#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What can be wrong with a link, an archive or a download.
enum class TransportReason {
  LinkCut,
  LinkAltered,
  LinkTooNew,
  LinkTooLarge,
  ArchiveDamaged,
  ArchiveUnsupported,
  ArchiveTooDeep,
  ArchiveTooLarge,
  HttpError,
  FetchRefused,
  LoginPage,
  BadAddress,
  DownloadBroken,
};

std::span<const ReasonEntry> catalogue_of(TransportReason);

}  // namespace proflens
