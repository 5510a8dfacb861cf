#include "workspace/host_failure.hpp"

#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/limits.hpp"
#include "base/diagnostics/transport_reasons.hpp"

namespace proflens {

Diagnostic describe(HostFailure failure, uint64_t amount, std::string_view detail) {
  struct Facts {
    Reason reason;
    std::string_view amount;
    uint64_t limit;
  };
  const Facts table[] = {{FileReason::Crashed},
                         {FileReason::FileTooLarge, "size", limits::kWasmFileBytes},
                         {FileReason::TooManyFiles, "files", limits::kFilesInDrop},
                         {FileReason::Unreadable},
                         {FileReason::OutOfMemory, "size"},
                         {TransportReason::ArchiveDamaged, "files"},
                         {TransportReason::ArchiveTooDeep, "", limits::kArchiveNesting},
                         {TransportReason::ArchiveTooLarge, "size", limits::kUnpackedArchiveBytes},
                         {TransportReason::HttpError, "status"},
                         {TransportReason::FetchRefused},
                         {TransportReason::LoginPage},
                         {TransportReason::BadAddress},
                         {FileReason::FileChanged},
                         {FileReason::NoProfileFound, "count"},
                         {TransportReason::ArchiveUnsupported, "files"},
                         {TransportReason::DownloadBroken}};
  static_assert(std::extent_v<decltype(table)> == std::size(kHostFailureIds));
  const Facts& facts = table[std::to_underlying(failure)];
  Diagnostic diagnostic(facts.reason);
  if (!facts.amount.empty()) diagnostic.facts.push_back({std::string(facts.amount), amount});
  if (facts.limit > 0) diagnostic.facts.push_back({"limit", facts.limit});
  // A host's message can hold a path.
  if (!detail.empty()) diagnostic.facts.push_back({"detail", excerpt(detail), true});
  return diagnostic;
}

}  // namespace proflens
