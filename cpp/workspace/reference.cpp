#include "workspace/reference.hpp"

#include "base/diagnostics/wording.hpp"
#include "workspace/catalogues.hpp"

namespace proflens {
namespace {

std::vector<json::Reference::Message> messages_of(Code code) {
  std::vector<json::Reference::Message> messages;
  for (const Reason reason : all_reasons()) {
    const ReasonEntry& entry = reason.entry();
    if (entry.code != code) continue;
    messages.push_back({entry.id, entry.severity, entry.llvm_error, outline_of(entry.message)});
    for (const std::string_view line : split_lines(entry.advice))
      messages.back().advice.push_back(outline_of(line));
  }
  return messages;
}

std::vector<json::Reference::Version> versions_of(Format format) {
  std::vector<json::Reference::Version> versions;
  for (uint32_t version = 1; version <= version_of(newest_release(), format); ++version) {
    if (const auto releases = releases_json({.format = format, .versions = {version}}))
      versions.push_back({{*releases}, version});
  }
  return versions;
}

}  // namespace

json::Reference reference_json() {
  json::Reference reference{.versions = {versions_of(Format::Raw), versions_of(Format::Indexed)}};
  for (const CodeEntry& code : all_codes())
    reference.codes.push_back({{code_json(code)}, messages_of(code.code)});
  for (const Release& release : all_releases())
    reference.releases.push_back(
        {release.llvm, release.raw, release.indexed, rust_range({&release, 1})});
  return reference;
}

}  // namespace proflens
