// Opening coverage, and questions about it.
#include <set>

#include "coverage/report/formats.hpp"
#include "coverage/report/path_ends.hpp"
#include "workspace/coverage_excerpt.hpp"
#include "workspace/coverage_overview.hpp"
#include "workspace/queries/queries.hpp"

namespace proflens::queries {
namespace {

namespace report = coverage::report;

/// Gives the host, if it has coverage open.
struct WithCoverage : Nothing {
  OrBadRequest<Host*> find(Host& host) const {
    if (host.coverage) return &host;
    return bad_request("no coverage is open");
  }
};

struct AboutCoverage : Nothing {
  OrBadRequest<OpenCoverage*> find(Host& host) const {
    return WithCoverage().find(host).transform([](Host* found) { return &*found->coverage; });
  }
};

struct OpenCoverageRequest {
  std::vector<Loan> programs;
  std::vector<Loan> profiles;
  /// In the place of both.
  std::optional<Loan> stored;
  JSON_INLINE_FIELDS(programs, profiles, stored)
};

struct BaselineRequest {
  std::vector<Loan> profiles;
  JSON_INLINE_FIELDS(profiles)
};

struct ReportRequest {
  std::vector<Loan> sources;
  std::vector<std::string> ignore;
  std::optional<Loan> patch;
  JSON_INLINE_FIELDS(sources, ignore, patch)
};

struct PageRequest {
  Page range;
  JSON_INLINE_FIELDS(range)
};

struct LineRequest {
  json::Spliced<ExcerptRequest> excerpt;
  uint32_t line = 0;
  Page range;
  JSON_INLINE_FIELDS(excerpt, line, range)
};

struct NameRequest {
  std::string name;
  JSON_INLINE_FIELDS(name)
};

enum class CoverageFormat { Lcov, Cobertura, Markdown, Json };
constexpr std::string_view kCoverageFormatIds[] = {"lcov", "cobertura", "markdown", "json"};
constexpr json::Ids json_ids(CoverageFormat) { return {"CoverageFormat", kCoverageFormatIds}; }

struct ExportRequest {
  CoverageFormat format{};
  bool embed_sources = false;
  JSON_INLINE_FIELDS(format, embed_sources)
  JSON_REQUIRED(format)
};

void write_export(const OpenCoverage& open, ExportRequest request, Sink& out) {
  switch (request.format) {
    case CoverageFormat::Lcov:
      return write_lcov(open.report(), report::LcovVersion::Two, kOneThread, out);
    case CoverageFormat::Cobertura: return write_cobertura(open.report(), kOneThread, out);
    case CoverageFormat::Markdown: return write_markdown(open.report(), out);
    case CoverageFormat::Json:
      report::ReadSource read;
      if (request.embed_sources)
        read = [&](const std::string& path) {
          return open.read_source(path).value_or(std::nullopt);
        };
      return json::write_document(coverage_json(open.report(), open.provenance(), read), out);
  }
}

/// Each step keeps what the ones before it did.
void add_steps(Queries& queries) {
  queries.add("openCoverage", [](Host& host, const OpenCoverageRequest& request) {
    host.coverage.reset();
    request.stored ? host.coverage.emplace(request.stored->from(host))
                   : host.coverage.emplace(lent_files(request.programs, host),
                                           lent_files(request.profiles, host));
    return Nothing();
  });
  queries.add<WithCoverage>("setCoverageBaseline", [](Host& host, const BaselineRequest& request) {
    host.coverage->set_baseline(lent_files(request.profiles, host));
    return Nothing();
  });
  // So that the host lends no file that cannot be a source.
  queries.add<AboutCoverage>("sourceNames", [](OpenCoverage& open, const Nothing&) {
    std::set<std::string_view> names;
    for (const coverage::SourceFile& file : open.files())
      names.insert(report::name_of_file(file.path));
    return std::vector(names.begin(), names.end());
  });
  queries.add<WithCoverage>("reportCoverage", [](Host& host, const ReportRequest& request) {
    const auto patch = request.patch.transform([&](const Loan& loan) { return loan.from(host); });
    host.coverage->make_report({lent_files(request.sources, host), request.ignore, patch});
    return Nothing();
  });
}

void add_questions(Queries& queries) {
  const auto add = [&](std::string_view name, auto answer) {
    queries.add<AboutCoverage>(name, answer);
  };
  add("coverageOverview", [](OpenCoverage& open, const Nothing&) { return overview_json(open); });
  add("idleFunctions", [](OpenCoverage& open, const PageRequest& request) {
    return idle_functions_json(open, request.range);
  });
  add("oneSidedBranches", [](OpenCoverage& open, const PageRequest& request) {
    return one_sided_branches_json(open, request.range);
  });
  add("locateFunction", [](OpenCoverage& open, const NameRequest& request) {
    return locate_function(open, request.name);
  });
  add("coverageExcerpt", [](OpenCoverage& open, const ExcerptRequest& request) {
    return excerpt_json(open, request);
  });
  add("instantiations", [](OpenCoverage& open, const LineRequest& request) {
    return instantiations_json(open, request.excerpt.fields, request.line, request.range);
  });
  add("decisions", [](OpenCoverage& open, const LineRequest& request) {
    return decisions_json(open, request.excerpt.fields, request.line, request.range);
  });
  add("coverageLinks",
      [](OpenCoverage& open, const SiteRequest& request) { return open.links(request.site); });
  add("coverageExport",
      [](OpenCoverage& open, const ExportRequest& request) -> OrBadRequest<Download> {
        if (!open.has_figures()) return bad_request("there is no coverage to export");
        for (const report::ReportedFile& file : open.report().files) {
          if (request.embed_sources && file.source_status == report::SourceStatus::Used &&
              !open.text_of(file.index))
            return bad_request("the source " + excerpt(file.path) +
                               " has changed since it was opened: open it again");
        }
        return std::bind_front(write_export, std::cref(open), request);
      });
}

}  // namespace

void add_coverage_queries(Queries& queries) {
  add_steps(queries);
  add_questions(queries);
}

}  // namespace proflens::queries
