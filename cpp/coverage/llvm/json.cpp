#include <algorithm>

#include "coverage/llvm/expansions.hpp"
#include "coverage/llvm/export.hpp"
#include "coverage/llvm/in_order.hpp"
#include "coverage/llvm/json_values.hpp"
#include "coverage/llvm/row.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

/// llvm-cov sorts the keys of each object.
class JsonWriter {
 public:
  JsonWriter(const Coverage& coverage, const ExportOptions& options)
      : coverage_(coverage), options_(options) {
    quoted_paths_.reserve(coverage.files.size());
    for (const SourceFile& file : coverage.files)
      quoted_paths_.push_back(collect([&](Sink& out) { write_value(file.path, out); }));
  }

  void write_file(FileIndex file, const Summary& summary, Draft draft) const {
    Sink& out = draft.out << "{";
    if (!options_.summary_only) {
      out << R"("branches":)";
      write_in_file(file, &Function::branches, out);
      if (!options_.skip_expansions) {
        out << R"(,"expansions":)";
        write_expansions(file, draft);
      }
      out << ",";
    }
    if (draft.is_dropped) return;
    out << R"("filename":)" << quoted_paths_[file];
    if (!options_.summary_only) {
      out << R"(,"mcdc_records":)";
      write_in_file(file, &Function::decisions, out);
      out << R"(,"segments":)";
      write_array(segments_of(coverage_, file, ByteCounts::Summed), out);
    }
    write_value(summary, out << R"(,"summary":)");
    out << "}";
  }

  void write_function(const Function& function, Sink& out) const {
    write_array(function.branches, out << R"({"branches":)");
    write_row(out, R"(,"count":)", function.count, R"(,"filenames":)");
    write_paths(function, out);
    write_array(function.decisions, out << R"(,"mcdc_records":)");
    write_value(function.name, out << R"(,"name":)");
    write_array(function.regions, out << R"(,"regions":)");
    out << "}";
  }

 private:
  template <typename Value>
  static void add(const Value& value, Items& items) {
    if constexpr (std::is_same_v<Value, Branch>) {
      if (is_constant(value)) return;
    }
    write_value(value, items.next());
  }

  template <typename Values>
  static void write_array(const Values& values, Sink& out) {
    Items items(out << "[");
    for (const auto& value : values) add(value, items);
    out << "]";
  }

  /// Only here does llvm-cov list constant branches too.
  template <typename Values>
  void write_in_file(FileIndex file, Values Function::* values, Sink& out) const {
    Items items(out << "[");
    for (const uint32_t index : coverage_.files[file].functions) {
      const Function& function = coverage_.functions[index];
      for (const auto& value : function.*values) {
        if (function.files[value.file_id] == file) write_value(value, items.next());
      }
    }
    out << "]";
  }

  void write_paths(const Function& function, Sink& out) const {
    Items items(out << "[");
    for (const FileIndex file : function.files) items.next() << quoted_paths_[file];
    out << "]";
  }

  /// Each macro use repeats all the paths and regions of its function, so these are spelt once.
  void write_expansions(FileIndex file, Draft draft) const {
    Sink& out = draft.out;
    std::string repeated;
    Sink speller([&](Bytes bytes) { repeated += as_text(bytes); }, 4096);
    ExpansionWalk walk;
    Items uses(out << "[");
    for (const uint32_t index : coverage_.files[file].functions) {
      const Function& function = coverage_.functions[index];
      if (function.main_file() != file || function.files.size() == 1) continue;
      repeated.clear();
      write_paths(function, speller << R"(],"filenames":)");
      (speller << R"(,"source_region":)").flush();
      const size_t middle = repeated.size();
      write_array(function.regions, speller << R"(,"target_regions":)");
      (speller << "}").flush();
      for (const Region& use : expansions_in(function, function.main_file_id)) {
        if (draft.is_dropped) return;
        Items branches(uses.next() << R"({"branches":[)");
        walk.from(function, use, [&](const Region& inner) {
          for (const Branch& branch : function.branches_in(inner.expanded)) add(branch, branches);
        });
        write_value(use, out << std::string_view(repeated).substr(0, middle));
        out << std::string_view(repeated).substr(middle);
      }
    }
    out << "]";
  }

  const Coverage& coverage_;
  const ExportOptions& options_;
  std::vector<std::string> quoted_paths_;
};

}  // namespace

void write_json(const Coverage& coverage, std::span<const FileIndex> files,
                const ExportOptions& options, const Threads& threads, Sink& out) {
  const JsonWriter writer(coverage, options);
  std::vector<FileIndex> by_path(files.begin(), files.end());
  std::ranges::sort(by_path);
  std::vector<std::optional<Summary>> summaries(files.size());
  out << R"({"data":[{"files":[)";
  write_in_order(files.size(), threads, out, [&](size_t item, Draft draft) {
    if (!summaries[item]) summaries[item] = summarise(coverage, by_path[item]);
    if (item > 0) draft.out << ",";
    writer.write_file(by_path[item], *summaries[item], draft);
  });
  if (!options.summary_only && !options.skip_functions) {
    constexpr size_t kBatch = 128;
    const size_t count = coverage.functions.size();
    out << R"(],"functions":[)";
    write_in_order((count + kBatch - 1) / kBatch, threads, out, [&](size_t batch, Draft draft) {
      for (size_t index = batch * kBatch; index < std::min(count, (batch + 1) * kBatch); ++index)
        writer.write_function(coverage.functions[index], index > 0 ? draft.out << "," : draft.out);
    });
  }
  Summary totals;
  for (const std::optional<Summary>& summary : summaries) totals += *summary;
  write_value(totals, out << R"(],"totals":)");
  out << R"(}],"type":"llvm.coverage.json.export","version":"3.1.0"})";
}

}  // namespace proflens::coverage::llvm_cov
