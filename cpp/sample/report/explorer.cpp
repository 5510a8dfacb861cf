#include "sample/report/explorer.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/names/symbol_name.hpp"
#include "sample/model/summary.hpp"

namespace proflens::sample {

Explorer::Explorer(const Profile& profile)
    : profile_(profile),
      order_(profile),
      functions_(order_.functions()),
      rows_(functions_.size(), [this](uint32_t row) -> std::string_view { return names_[row]; }) {
  for (const Function* const function : functions_) {
    names_.push_back(profile.spelling_of(function->name()));
    total_ = saturating_add(total_, function->total());
  }
}

/// A context's function comes first, as the end of a long label is cut off.
std::string Explorer::label_of(const Function& function) const {
  std::string label = function_label(profile_.spelling_of(function.name()));
  for (auto caller = function.callers.rbegin(); caller != function.callers.rend(); ++caller)
    label +=
        " ← " + function_label(profile_.spelling_of(caller->name)) + ":" + to_text(caller->place);
  return label;
}

RowNumbers Explorer::select(const FunctionQuery& query) {
  const auto largest_line = [&](uint32_t row) {
    return functions_[row]->body().line_totals().largest;
  };
  const auto head = [&](uint32_t row) { return functions_[row]->body().head(); };
  RowNumbers rows = query.sort == SortKey::Name   ? rows_.by_name(false)
                    : query.sort == SortKey::Head ? rows_.by_weight(head, true)
                    : query.sort == SortKey::Max  ? rows_.by_weight(largest_line, true)
                                                  : rows_.in_order(false);
  // Among hashes, a whole name can still be found.
  const NameId sought =
      query.search.empty() ? kNoName : profile_.names.find(name_ref_of(query.search));
  rows_.keep_matches(sought == kNoName ? query.search : profile_.spelling_of(sought), rows);
  if (query.only_hot) {
    const uint64_t threshold = summary_of(profile_).hot_threshold();
    std::erase_if(rows, [&](uint32_t row) { return largest_line(row) < threshold; });
  }
  return rows;
}

Listing<json::SampledFunction> Explorer::functions(const FunctionQuery& query) {
  if (query != query_) selected_ = select(query);
  query_ = query;
  using enum ColumnType;
  return {{{"function", profile_.has(Contexts) ? "Function and its callers" : "Function", Function},
           {"name", "Stored name", Detail},
           {"total", "Total", Count},
           {"share", "Share", Share},
           {"head", "Head", Count},
           {"max", "Largest line", Count},
           {"lines", "Lines", Detail},
           {"inlined_callees", "Inlined callees", Detail}},
          selected_.size(),
          [this](size_t index) -> json::SampledFunction {
            const sample::Function& function = *functions_[selected_[index]];
            const LineTotals totals = function.body().line_totals();
            const std::string context = profile_.context_of(function);
            return {.id = selected_[index],
                    .function = label_of(function),
                    .name = profile_.has(Contexts) ? "[" + context + "]" : context,
                    .total = {function.total()},
                    .share = fraction(function.total(), total_),
                    .head = {function.body().head()},
                    .max = {totals.largest},
                    .lines = totals.lines,
                    .inlined_callees = totals.callees};
          }};
}

const GroupTree& Explorer::groups() {
  if (!groups_) {
    groups_.emplace(
        functions_.size(), [this](uint32_t row) -> std::string_view { return names_[row]; },
        [this](uint32_t row) {
          return FunctionWeight{functions_[row]->total(), functions_[row]->total() == 0};
        });
  }
  return *groups_;
}

bool Explorer::has(BodyId id) const {
  return id.function < functions_.size() && id.body < functions_[id.function]->entries.size() &&
         functions_[id.function]->entries[id.body].kind == EntryKind::Callee;
}

Body Explorer::body_of(BodyId id) const {
  return Body(std::span(functions_[id.function]->entries).subspan(id.body));
}

json::SampledBody Explorer::describe(BodyId id) const {
  const Function& function = *functions_[id.function];
  const Body body = body_of(id);
  const std::string name = profile_.spelling_of(body.name());
  json::SampledBody json{.body = id.body,
                         .place = id.body == 0 ? "" : to_text(body.place()),
                         .function = id.body == 0 ? label_of(function) : function_label(name),
                         .name = name,
                         .total = {body.total()},
                         .share = fraction(body.total(), function.total()),
                         .lines = body.line_count(),
                         .targets = body.line_entries().size() - body.line_count(),
                         .vtables = body.types().size(),
                         .callees = body.callees().size()};
  if (body.checksum() != 0) json.checksum = Hex{body.checksum()};
  constexpr std::string_view kAttributes[] = {"was inlined", "should be inlined",
                                              "also counted in its own function"};
  for (size_t bit = 0; bit < std::size(kAttributes); ++bit) {
    if ((body.attributes() >> bit & 1) != 0) json.attributes.push_back(kAttributes[bit]);
  }
  return json;
}

Listing<json::SampledBody> Explorer::callees(BodyId id) const {
  std::vector<Body> callees = order_.callees_of(body_of(id));
  std::ranges::stable_sort(callees, std::greater(), &Body::total);
  return {.size = callees.size(), .row = [this, id, callees](size_t index) {
            const Entry* const first = functions_[id.function]->entries.data();
            return describe(
                {id.function, static_cast<uint32_t>(callees[index].entries().data() - first)});
          }};
}

Listing<json::SampledLine> Explorer::lines(BodyId id) const {
  std::vector<Line> lines;
  uint64_t total = 0;
  body_of(id).for_each_line([&](const Line& line) {
    lines.push_back(line);
    total = saturating_add(total, line.samples);
  });
  using enum ColumnType;
  return {{{"place", profile_.has(Probes) ? "Probe" : "Line offset", Text},
           {"samples", "Samples", Count},
           {"share", "Share", Share}},
          lines.size(),
          [lines, total](size_t index) -> json::SampledLine {
            return {to_text(lines[index].place),
                    {lines[index].samples},
                    fraction(lines[index].samples, total)};
          }};
}

Listing<json::SampledTarget> Explorer::named_counts(std::vector<Entry> entries,
                                                    std::string_view heading) const {
  std::map<Place, uint64_t> totals;
  for (const Entry& entry : entries)
    totals[entry.place] = saturating_add(totals[entry.place], entry.value);
  const size_t size = entries.size();
  using enum ColumnType;
  return {{{"place", profile_.has(Probes) ? "Probe" : "Line offset", Text},
           {"target", heading, Function},
           {"name", "Stored name", Detail},
           {"calls", "Calls", Count},
           {"share", "Of that place", Share}},
          size,
          [this, entries = std::move(entries), totals](size_t index) -> json::SampledTarget {
            const Entry& entry = entries[index];
            const std::string name = profile_.spelling_of(entry.name);
            return {to_text(entry.place),
                    function_label(name),
                    name,
                    {entry.value},
                    fraction(entry.value, totals.at(entry.place))};
          }};
}

Listing<json::SampledTarget> Explorer::targets(BodyId id) const {
  std::vector<Entry> all;
  body_of(id).for_each_line([&](const Line& line) {
    std::ranges::copy(order_.targets_of(line), std::back_inserter(all));
  });
  return named_counts(std::move(all), "Target");
}

Listing<json::SampledTarget> Explorer::vtables(BodyId id) const {
  return named_counts(order_.sorted_types(body_of(id).types()), "Vtable");
}

}  // namespace proflens::sample
