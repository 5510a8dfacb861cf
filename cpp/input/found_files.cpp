#include "input/found_files.hpp"

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/name_samples.hpp"
#include "input/kinds.hpp"
#include "input/marks.hpp"

namespace proflens {

bool has_profile_extension(std::string_view path) {
  return path.ends_with(".profraw") || path.ends_with(".profdata") || path.ends_with(".proftext");
}

bool is_set_aside(std::string_view path, Bytes start, bool (*may_be_profile)(Bytes)) {
  if (has_profile_extension(path)) return false;
  Buffer inflated;
  const Bytes content = inflated_start(start, kLookedAtBytes, inflated);
  const Kind kind = kind_of(content);
  if (kind == Kind::Program) return true;
  const std::string_view name = path.substr(path.rfind('/') + 1);
  if (name.contains(".prof") || name.contains(".afdo")) return false;
  if (kind == Kind::SampleProfile)
    return marks::text_sample_profile(content) && !marks::has_sample_line(content);
  return kind != Kind::HeapProfile && (kind != Kind::InstrProfile || !may_be_profile(content));
}

std::optional<Diagnostic> describe_set_aside(std::span<const SetAsideFile> files, bool has_inputs) {
  if (files.empty() && has_inputs) return std::nullopt;
  Diagnostic finding(has_inputs ? FileReason::FilesSetAside : FileReason::NoProfileFound);
  if (files.empty()) return finding;
  NameSamples names;
  for (const SetAsideFile& file : files) names.add(file.name);
  return std::move(finding)
      .with("count", names.count)
      .with_private("files", std::move(names.first));
}

}  // namespace proflens
