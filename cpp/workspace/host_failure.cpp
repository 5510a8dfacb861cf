#include "workspace/host_failure.hpp"

#include <utility>

#include "diagnostics/limits.hpp"

namespace proflens {

Diagnostic describe(HostFailure failure, uint64_t size, std::string_view detail) {
  if (failure == HostFailure::TooLarge) {
    return Diagnostic(Reason::FileTooLarge)
        .with("size", size)
        .with("limit", limits::kWasmFileBytes);
  }
  if (failure == HostFailure::TooManyFiles) {
    return Diagnostic(Reason::TooManyFiles).with("files", size).with("limit", limits::kFilesInDrop);
  }
  if (failure == HostFailure::OutOfMemory)
    return Diagnostic(Reason::OutOfMemory).with("size", size);
  Diagnostic diagnostic(failure == HostFailure::Unreadable ? Reason::Unreadable : Reason::Crashed);
  if (detail.empty()) return diagnostic;
  // A host's message can hold a path.
  return std::move(diagnostic).with_private("detail", excerpt(detail));
}

}  // namespace proflens
