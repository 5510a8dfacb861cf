#include "paths/report.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/diagnostics/printer.hpp"
#include "base/escape.hpp"

namespace proflens {
namespace {

using paths::Effect;
using paths::Placeholder;
using paths::Source;

constexpr std::string_view kRelativeRemark =
    "relative to the working directory that the program has when it writes";

struct Verdict {
  json::SettingStatus status;
  std::string_view why;
};

std::string_view why_used(Source source) {
  constexpr std::string_view kWhy[] = {
      "a call in the program outranks every other setting",
      "it replaces the whole compiled-in path, directory included",
      "nothing overrides it when the program runs",
      "the compiler stored this path in the program",
      "a rejected pattern falls back to this name, not to the next setting",
  };
  return kWhy[std::to_underlying(source)];
}

Verdict verdict_on(const paths::Setting& setting) {
  using enum json::SettingStatus;
  switch (setting.effect) {
    case Effect::Used: return {Used, why_used(setting.source)};
    case Effect::Relocates: return {Used, "it applies to the path that the compiler stored"};
    case Effect::Rejected: return {Rejected, "the runtime cannot expand it"};
    case Effect::ReplacedByCall: return {Ignored, "it holds only until the program makes the call"};
    case Effect::OutrankedByVariable:
      return {Ignored, "`LLVM_PROFILE_FILE` outranks the name that it gives"};
    case Effect::OutrankedByFlag: return {Ignored, "another flag overrides it"};
    case Effect::OnlyLinks:
      return {Ignored, "it is given for linking, and only compiling stores a name"};
    case Effect::Empty: return {Ignored, "an empty value counts as not set"};
    case Effect::InContinuousMode:
      return {Ignored, "the call does nothing once continuous mode is on"};
    case Effect::OnlyForGcda: return {Ignored, "it applies only to .gcda files"};
    case Effect::OnlyForRaw: return {Ignored, "it applies only to .profraw files"};
    case Effect::OnlyForCompiledPath:
      return {Ignored, "it applies only to a path that the compiler stored"};
    case Effect::NoPrefix: return {Ignored, "it has no effect without `GCOV_PREFIX`"};
    case Effect::NotAPositiveNumber:
      return {Ignored, "it is not a positive number, so nothing is stripped"};
  }
  std::unreachable();
}

std::string_view meaning_of(Placeholder::Kind kind) {
  constexpr std::string_view kMeanings[] = {
      "the process id, which a forked child takes over from its parent",
      "the host name",
      "a number of up to 20 digits, the same for every run of one program or shared library",
      "the remainder of the process id, which picks one file of the pool",
      "the binary id of the program or shared library, in hexadecimal",
  };
  return kMeanings[kind];
}

}  // namespace

json::WhereDocument where_json(const paths::Answer& answer) {
  json::WhereDocument json{.path = answer.path,
                           .relative = answer.is_relative,
                           .pattern = answer.pattern,
                           .llvm = answer.release->llvm,
                           .empty_files = answer.empty_files,
                           .findings = {findings_json(answer.findings)}};
  for (const auto& [kind, text] : answer.placeholders)
    json.placeholders.push_back({text, meaning_of(kind)});
  for (const paths::Setting& setting : answer.settings) {
    const auto [status, why] = verdict_on(setting);
    json.settings.push_back({setting.source, setting.text, status, why});
  }
  return json;
}

void write_where(const paths::Answer& answer, Sink& out, bool colour) {
  if (answer.path) out << escaped(*answer.path) << "\n";
  if (answer.is_relative) out << "  " << kRelativeRemark << "\n";
  for (const auto& [kind, text] : answer.placeholders) {
    out << "  " << text << " is " << meaning_of(kind) << "\n";
  }
  if (answer.path) out << "\n";
  for (const paths::Setting& setting : answer.settings) {
    const auto [status, why] = verdict_on(setting);
    out << fmt::format("{:9}{}\n{:9}{}\n", json::id_of(status), escaped(setting.text), "", why);
  }
  if (!answer.settings.empty() && !answer.findings.kept().empty()) out << "\n";
  DiagnosticPrinter(out, colour).write_findings(answer.findings, "");
}

}  // namespace proflens
