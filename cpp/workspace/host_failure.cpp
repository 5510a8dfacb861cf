#include "workspace/host_failure.hpp"

#include <utility>

#include "diagnostics/limits.hpp"

namespace proflens {

Diagnostic describe(HostFailure failure, uint64_t amount, std::string_view detail) {
  struct Facts {
    Reason reason;
    std::string_view amount;
    uint64_t limit;
  };
  constexpr Facts kFacts[] = {{Reason::Crashed},
                              {Reason::FileTooLarge, "size", limits::kWasmFileBytes},
                              {Reason::TooManyFiles, "files", limits::kFilesInDrop},
                              {Reason::Unreadable},
                              {Reason::OutOfMemory, "size"},
                              {Reason::ArchiveDamaged, "files"},
                              {Reason::ArchiveTooDeep, "", limits::kArchiveNesting},
                              {Reason::ArchiveTooLarge, "size", limits::kUnpackedArchiveBytes},
                              {Reason::HttpError, "status"},
                              {Reason::FetchRefused},
                              {Reason::LoginPage},
                              {Reason::BadAddress},
                              {Reason::FileChanged},
                              {Reason::NoProfileFound, "count"}};
  static_assert(std::size(kFacts) == std::size(kHostFailureIds));
  const Facts& facts = kFacts[std::to_underlying(failure)];
  Diagnostic diagnostic(facts.reason);
  if (!facts.amount.empty()) diagnostic.facts.push_back({std::string(facts.amount), amount});
  if (facts.limit > 0) diagnostic.facts.push_back({"limit", facts.limit});
  // A host's message can hold a path.
  if (!detail.empty()) diagnostic.facts.push_back({"detail", excerpt(detail), true});
  return diagnostic;
}

}  // namespace proflens
