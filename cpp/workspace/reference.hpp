#pragma once

#include "instr/report/file_json.hpp"

namespace proflens {
namespace json {

/// Every code with all its messages, and every release: what the site's reference pages are made
/// of.
struct Reference {
  struct Message {
    std::string_view reason;
    Severity severity{};
    std::string_view llvm_error;
    std::string message;
    std::vector<std::string> advice;
    JSON_INLINE_FIELDS(reason, severity, llvm_error, message, advice)
  };
  struct Code {
    Spliced<Explanation> explanation;
    std::vector<Message> messages;
    JSON_FIELDS(CodeReference, explanation, messages)
  };
  struct Release {
    std::string_view llvm;
    uint32_t raw = 0;
    uint32_t indexed = 0;
    std::string rust;
    JSON_INLINE_FIELDS(llvm, raw, indexed, rust)
  };
  struct Version {
    Spliced<Releases> releases;
    uint32_t version = 0;
    JSON_FIELDS(VersionReference, releases, version)
  };
  struct Versions {
    std::vector<Version> raw;
    std::vector<Version> indexed;
    JSON_INLINE_FIELDS(raw, indexed)
  };

  std::vector<Code> codes;
  std::vector<Release> releases;
  Versions versions;
  JSON_FIELDS(Reference, codes, releases, versions)
};

}  // namespace json

json::Reference reference_json();

}  // namespace proflens
