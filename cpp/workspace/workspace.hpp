#pragma once

#include <map>
#include <optional>
#include <variant>

#include "program/document.hpp"
#include "workspace/comparison.hpp"
#include "workspace/profile_document.hpp"

namespace proflens {

/// The host chooses it, so that a new workspace can be given the same documents again.
using DocumentId = uint32_t;

/// Documents that are open together.
class Workspace {
 public:
  /// Replaces any document with this id.
  template <typename Document, typename... Arguments>
  Document& open(DocumentId id, Arguments&&... arguments) {
    close(id);
    return std::get<Document>(
        documents_
            .try_emplace(id, std::in_place_type<Document>, std::forward<Arguments>(arguments)...)
            .first->second);
  }
  void close(DocumentId id);

  /// Null unless a document of this kind is open under the id.
  template <typename Document>
  Document* find(DocumentId id) {
    const auto found = documents_.find(id);
    return found == documents_.end() ? nullptr : std::get_if<Document>(&found->second);
  }

  /// Null unless both are open profiles. It is kept for further questions, until another is made.
  Comparison* compare(DocumentId base, DocumentId next, const CompareOptions& options);

 private:
  struct Compared {
    DocumentId base;
    DocumentId next;
    CompareOptions options;
    bool operator==(const Compared&) const = default;
  };

  std::map<DocumentId, std::variant<ProfileDocument, ProgramDocument>> documents_;
  Compared compared_{};
  std::optional<Comparison> comparison_;
};

}  // namespace proflens
