// Questions about an open profile.
#include "input/byte_report.hpp"
#include "instr/report/explore.hpp"
#include "instr/report/order.hpp"
#include "workspace/queries/tables.hpp"

namespace proflens::queries {
namespace {

/// In whatever state it is.
struct AboutFile {
  DocumentId file = 0;
  JSON_INLINE_FIELDS(file)

  OrBadRequest<ProfileDocument*> find(Host& host) const {
    if (auto* const document = host.workspace.find<ProfileDocument>(file)) return document;
    return there_is_no("open profile", file);
  }
};

struct AboutProfile {
  DocumentId file = 0;
  JSON_INLINE_FIELDS(file)

  OrBadRequest<ProfileDocument*> find(Host& host) const {
    auto document = AboutFile{file}.find(host);
    if (document && !(*document)->file().profile) return bad_request("the profile is not readable");
    return document;
  }
};

enum class ProfileTableName { Functions, Groups, Sites, Values, Trace };
constexpr std::string_view kProfileTableIds[] = {"functions", "groups", "sites", "values", "trace"};
constexpr json::Ids json_ids(ProfileTableName) { return {"ProfileTableName", kProfileTableIds}; }

/// Each table reads the fields that it needs.
struct ProfileTable {
  ProfileTableName table{};
  json::Spliced<FunctionQuery> query;
  ValueKind kind{};
  /// The id of a group, where the whole profile is 0, or the number of a trace.
  uint32_t subject = 0;
  JSON_FIELDS(ProfileTable, table, query, kind, subject)
  JSON_REQUIRED(table)
};

Table list(ProfileDocument& document, const ProfileTable& choice) {
  const Profile& profile = document.profile();
  Explorer& explorer = document.explorer();
  const Layer layer = choice.query.fields.layer.value_or(Layer::Plain);
  switch (choice.table) {
    case ProfileTableName::Functions:
      return as_cells(function_listing(profile, document.functions().select(choice.query.fields)));
    case ProfileTableName::Groups:
      if (!explorer.groups(layer).has(choice.subject)) return there_is_no("group", choice.subject);
      return as_cells(group_listing(explorer, layer, choice.subject));
    case ProfileTableName::Sites: return as_cells(site_listing(explorer, layer, choice.kind));
    case ProfileTableName::Values: return as_cells(value_listing(explorer, layer, choice.kind));
    case ProfileTableName::Trace:
      if (choice.subject >= profile.traces.size()) return there_is_no("trace", choice.subject);
      return as_cells(trace_listing(profile, profile.traces[choice.subject]));
  }
  std::unreachable();
}

struct FunctionsRequest {
  FunctionQuery query;
  Page range;
  JSON_INLINE_FIELDS(query, range)
};

struct FunctionPage {
  json::Spliced<Rows<json::FunctionRow>> rows;
  JSON_FIELDS(FunctionPage, rows)
};

struct FunctionRequest {
  uint32_t id = 0;
  Page range;
  JSON_INLINE_FIELDS(id, range)
  JSON_REQUIRED(id)

  OrBadRequest<const Function*> in(const Profile& profile) const {
    if (id >= profile.functions.size()) return there_is_no("function", id);
    return &profile.functions[id];
  }
};

struct LayerRequest {
  Layer layer{};
  JSON_INLINE_FIELDS(layer)
};

struct TreemapRequest {
  Layer layer{};
  GroupId group = kRootGroup;
  uint64_t skipped = 0;
  JSON_INLINE_FIELDS(layer, group, skipped)
};

struct WindowRequest {
  uint64_t offset = 0;
  uint64_t length = 0;
  JSON_INLINE_FIELDS(offset, length)
  JSON_REQUIRED(offset, length)
};

void add_function_queries(Queries& queries) {
  queries.add<AboutProfile>(
      "functions", [](ProfileDocument& document, const FunctionsRequest& request) {
        const auto selected = document.functions().select(request.query);
        return FunctionPage{{function_listing(document.profile(), selected).rows(request.range)}};
      });
  queries.add<AboutProfile>("functionDetail",
                            [](ProfileDocument& document, const FunctionRequest& request) {
                              return request.in(document.profile()).transform([&](const Function*) {
                                return detail_json(document.profile(), request.id);
                              });
                            });
  queries.add<AboutProfile>(
      "counters", [](ProfileDocument& document, const FunctionRequest& request) {
        return request.in(document.profile()).transform([&](const Function* function) {
          return counters_json(document.profile(), *function, request.range);
        });
      });
  queries.add<AboutProfile>(
      "bitmap", [](ProfileDocument& document, const FunctionRequest& request) {
        return request.in(document.profile()).transform([&](const Function* function) {
          return bitmap_json(document.profile(), *function, request.range);
        });
      });
  queries.add<AboutProfile>(
      "valueSites", [](ProfileDocument& document, const FunctionRequest& request) {
        return request.in(document.profile()).transform([&](const Function* function) {
          auto sites = sites_json(document.profile(), *function, request.range);
          // A runtime writes the values as it met them.
          for (json::ValueSite& site : sites)
            std::ranges::stable_sort(site.values, std::greater(),
                                     [](const auto& one) { return one.count.value; });
          return sites;
        });
      });
}

}  // namespace

void add_profile_queries(Queries& queries) {
  add_function_queries(queries);
  add_table_queries<AboutProfile, ProfileDocument, ProfileTable, list>(queries, "profilePage",
                                                                       "profileExport");

  queries.add<AboutProfile>("overview", [](ProfileDocument& document, const LayerRequest& request) {
    return overview_json(document.explorer(), request.layer);
  });
  queries.add<AboutProfile>(
      "treemap",
      [](ProfileDocument& document, const TreemapRequest& request) -> OrBadRequest<json::Treemap> {
        const GroupTree& tree = document.explorer().groups(request.layer);
        if (!tree.has(request.group)) return there_is_no("group", request.group);
        return treemap_json(tree, request.group, request.skipped);
      });

  queries.add<AboutProfile>("orderFile", [](ProfileDocument& document, const Nothing&) -> Download {
    return [&document](Sink& out) { write_order(document.profile(), 0, out); };
  });
  queries.add<AboutFile>("byteMap", [](ProfileDocument& document, const Nothing&) {
    return regions_json(document.byte_map());
  });
  queries.add<AboutFile>("byteWindow", [](ProfileDocument& document, const WindowRequest& request) {
    return window_json(document.byte_map(), {request.offset, request.length});
  });
}

}  // namespace proflens::queries
