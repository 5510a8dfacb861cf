#pragma once

#include <cstdint>
#include <string_view>

#include "base/diagnostics/diagnostic.hpp"
#include "base/json/declaration.hpp"

namespace proflens {

/// What only a front end can see go wrong.
enum class HostFailure {
  Crashed,
  TooLarge,
  TooManyFiles,
  Unreadable,
  OutOfMemory,
  ArchiveDamaged,
  ArchiveTooDeep,
  ArchiveTooLarge,
  HttpError,
  FetchRefused,
  LoginPage,
  BadAddress,
  FileChanged,
  NoProfileFound,
  ArchiveUnsupported,
  DownloadBroken
};

inline constexpr std::string_view kHostFailureIds[] = {
    "crashed",       "too-large",        "too-many-files",      "unreadable",
    "out-of-memory", "archive-damaged",  "archive-too-deep",    "archive-too-large",
    "http-error",    "fetch-refused",    "login-page",          "bad-address",
    "file-changed",  "no-profile-found", "archive-unsupported", "download-broken"};

constexpr json::Ids json_ids(HostFailure) { return {"HostFailure", kHostFailureIds}; }

/// `amount` is the failure's number: bytes, files or an HTTP status. `detail` is the host's own
/// text.
Diagnostic describe(HostFailure failure, uint64_t amount, std::string_view detail = "");

}  // namespace proflens
