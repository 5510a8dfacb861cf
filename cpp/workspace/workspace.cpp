#include "workspace/workspace.hpp"

namespace proflens {

void Workspace::close(DocumentId id) {
  if (id == compared_.base || id == compared_.next) comparison_.reset();
  documents_.erase(id);
}

Comparison* Workspace::compare(DocumentId base, DocumentId next, const CompareOptions& options) {
  const auto* const before = find<ProfileDocument>(base);
  const auto* const after = find<ProfileDocument>(next);
  if (before == nullptr || after == nullptr) return nullptr;
  const Compared wanted{base, next, options};
  if (!comparison_ || compared_ != wanted)
    comparison_.emplace(before->file(), after->file(), options);
  compared_ = wanted;
  return &*comparison_;
}

}  // namespace proflens
