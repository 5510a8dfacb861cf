#include "workspace/queries/host.hpp"

namespace proflens::queries {

json::OrBadRequest<const Release*> release_named(const std::string& llvm) {
  const Release* const release = find_release(llvm);
  if (release != nullptr || llvm.empty()) return release;
  return json::bad_request("proflens knows no LLVM release \"" + excerpt(llvm) + "\"");
}

}  // namespace proflens::queries
