#include "workspace/reference.hpp"

#include <utility>

#include "base/diagnostics/wording.hpp"
#include "workspace/catalogues.hpp"

namespace proflens {
namespace {

Json messages_json(Code code) {
  Json messages = Json::array();
  for (const Reason reason : all_reasons()) {
    const ReasonEntry& entry = reason.entry();
    if (entry.code != code) continue;
    Json advice = Json::array();
    for (const std::string_view line : split_lines(entry.advice))
      advice.push_back(outline_of(line));
    messages.push_back({{"reason", entry.id},
                        {"severity", name_of(entry.severity)},
                        {"llvm_error", entry.llvm_error},
                        {"message", outline_of(entry.message)},
                        {"advice", std::move(advice)}});
  }
  return messages;
}

}  // namespace

Json reference_json() {
  Json json;
  for (const CodeEntry& code : all_codes()) {
    json["codes"].push_back(code_json(code));
    json["codes"].back()["messages"] = messages_json(code.code);
  }
  for (const Release& release : all_releases()) {
    json["releases"].push_back({{"llvm", release.llvm},
                                {"raw", release.raw},
                                {"indexed", release.indexed},
                                {"rust", rust_range({&release, 1})}});
  }
  for (const Format format : {Format::Raw, Format::Indexed}) {
    for (uint32_t version = 1; version <= version_of(newest_release(), format); ++version) {
      Json releases = releases_json({.format = format, .versions = {version}});
      if (releases.is_null()) continue;
      releases["version"] = version;
      json["versions"][name_of(format)].push_back(std::move(releases));
    }
  }
  return json;
}

}  // namespace proflens
