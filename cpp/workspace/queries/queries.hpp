#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "base/json/parser.hpp"
#include "base/json/schema.hpp"
#include "base/json/writer.hpp"
#include "workspace/queries/host.hpp"

// The boundary between the core and the engine. A query is a name and a function from one declared
// type to another, and TypeScript's types are generated from this table.
namespace proflens::queries {

using json::bad_request;
using json::OrBadRequest;

/// An answer that is a file, and not JSON.
using Download = std::function<void(Sink&)>;

/// The fields of a request that say what it is about, with a `find` that gives that.
struct AboutNothing : Nothing {
  OrBadRequest<Host*> find(Host& host) const { return &host; }
};

class Queries {
 public:
  /// All that the core can be asked.
  static const Queries& all();

  /// Writes the answer, as JSON with tagged big numbers or as a download.
  OrBadRequest<> ask(Host& host, std::string_view name, std::string_view request, Sink& out) const;
  /// The schema of an object that has the `request` and the `answer` of each query. Only for a
  /// program that is built with PROFLENS_DESCRIBES_QUERIES.
  json::Schema describe() const;

  /// `answer` takes what `About` finds and the rest of the request. It may give a `BadRequest`.
  template <typename About = AboutNothing>
  void add(std::string_view name, auto answer) {
    add_function<About>(name, +answer);
  }

 private:
  struct Query {
    std::function<OrBadRequest<>(Host&, const nlohmann::json&, Sink&)> ask;
    json::Schema (*describe)(json::SchemaBuilder&) = nullptr;
  };

  template <typename About, typename Fields>
  struct Request {
    json::Spliced<About> about;
    json::Spliced<Fields> fields;
    JSON_INLINE_FIELDS(about, fields)
  };

  template <typename About, typename Outcome, typename Subject, typename Fields>
  void add_function(std::string_view name, Outcome (*answer)(Subject&, const Fields&)) {
    using Whole = Request<About, Fields>;
    using Checked =
        std::conditional_t<json::kIsA<Outcome, std::expected>, Outcome, OrBadRequest<Outcome>>;
    using Answer = typename Checked::value_type;
    const auto ask = [answer](Host& host, const nlohmann::json& given, Sink& out) {
      Whole request;
      return json::parse(given, request, "a request")
          .and_then([&] { return request.about.fields.find(host); })
          .and_then(
              [&](Subject* found) -> Checked { return answer(*found, request.fields.fields); })
          .transform([&](const Answer& given_answer) { write(given_answer, out); });
    };
    queries_[name] = {ask};
#ifdef PROFLENS_DESCRIBES_QUERIES
    queries_[name].describe = [](json::SchemaBuilder& schemas) {
      json::Schema query = json::SchemaBuilder::object_with_no_fields();
      schemas.add_field(query, "request", schemas.describe<Whole>(json::Direction::Request), true);
      if constexpr (!std::same_as<Answer, Download>)
        schemas.add_field(query, "answer", schemas.describe<Answer>(json::Direction::Answer), true);
      return query;
    };
#endif
  }

  static void write(const Download& download, Sink& out) { download(out); }
  static void write(const auto& answer, Sink& out) {
    json::Writer(out, json::BigNumbers::Tagged).write(answer);
  }

  std::map<std::string_view, Query> queries_;
};

// One file for each.
void add_general_queries(Queries& queries);
void add_file_queries(Queries& queries);
void add_profile_queries(Queries& queries);
void add_sample_queries(Queries& queries);
void add_heap_queries(Queries& queries);
void add_comparison_queries(Queries& queries);
void add_program_queries(Queries& queries);
void add_coverage_queries(Queries& queries);
void add_job_queries(Queries& queries);
void add_where_queries(Queries& queries);

}  // namespace proflens::queries
