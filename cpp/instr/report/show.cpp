#include "instr/report/show.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "base/names/symbol_name.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/explore/totals.hpp"
#include "instr/formats/text/writer.hpp"

// Scripts parse this output, so its labels and spacing are llvm-profdata's, oddities included.
namespace proflens {
namespace {

struct KindLabels {
  ValueKind kind;
  bool ShowOptions::* wanted;
  std::string_view site_count;
  std::string_view results;
  std::string_view statistics;
};

constexpr KindLabels kKindLabels[] = {
    {IndirectCall, &ShowOptions::ic_targets, "Indirect Call Site Count", "Indirect Target Results",
     "indirect call sites"},
    {VTable, &ShowOptions::show_vtables, "Number of instrumented vtables", "VTable Results",
     "vtable"},
    {MemorySize, &ShowOptions::memop_sizes, "Number of Memory Intrinsics Calls",
     "Memory Intrinsic Size Results", "memory intrinsic calls sizes"},
};

class ShowListing {
 public:
  ShowListing(const Examination& file, const ShowOptions& options, Sink& out)
      : file_(file), profile_(*file.profile), options_(options), out_(out) {}

  void write() {
    const bool is_ir = profile_.has(flags::kIr);
    if (options_.list_below_cutoff && !options_.text) {
      out_ << "The list of functions with the maximum counter less than " << options_.value_cutoff
           << ":\n";
    }
    if (options_.text && is_ir) out_ << ":ir\n";
    for (const Function& function : profile_.functions) {
      if (!is_ir || profile_.is_context_sensitive(function) == options_.showcs) visit(function);
    }
    if (options_.text || options_.covered) return;
    const Summary summary = summary_.finish(cutoffs());
    write_totals(summary);
    write_hottest();
    write_site_statistics();
    if (options_.detailed_summary) write_cutoffs(summary.cutoffs, summary.counters, out_);
    write_file_facts();
  }

 private:
  struct Hot {
    uint64_t max;
    const Function* function;
    /// The hottest first, and ties in the order of the file.
    bool operator<(const Hot& other) const {
      return max != other.max ? max > other.max : function < other.function;
    }
  };

  std::string name_of(const Function& function) const { return spelt(profile_.name_of(function)); }

  std::string spelt(std::string_view name) const {
    return escaped(options_.demangle ? function_label(name) : name);
  }

  std::span<const uint32_t> cutoffs() const {
    if (!options_.detailed_summary) return {};
    if (options_.detailed_summary_cutoffs.empty()) return kDefaultCutoffs;
    return options_.detailed_summary_cutoffs;
  }

  void visit(const Function& function) {
    const bool selected = options_.selects(profile_.name_of(function));
    if (selected && options_.text) {
      const auto target_name = [&](uint64_t ref) { return profile_.names.text_of_ref(ref); };
      return text::write_record(profile_, function, target_name, out_);
    }
    const auto counters = profile_.counters_of(function);
    summary_.add(counters);
    const uint64_t max = std::ranges::max(counters);
    if (options_.covered) {
      if (max > 0) out_ << name_of(function) << "\n";
      return;
    }
    if (profile_.is_pseudo(function)) {
      if (!selected) return;
      write_heading(function);
      out_ << (counters[0] == kPseudoHot ? "    <PseudoHot>\n" : "    <PseudoWarm>\n");
      return;
    }
    if (max < options_.value_cutoff) {
      ++below_cutoff_;
      if (!options_.list_below_cutoff) return;
      out_ << "  " << name_of(function) << ": (Max = " << max
           << " Sum = " << saturating_sum(counters) << ")\n";
    }
    if (options_.list_below_cutoff) return;
    if (options_.topn > 0) hottest_.push_back({max, &function});
    if (selected) write_function(function);
  }

  void write_heading(const Function& function) {
    if (shown_++ == 0) out_ << "Counters:\n";
    out_ << "  " << name_of(function) << ":\n    Hash: " << hex_word(function.hash)
         << "\n    Counters: " << function.counter_count;
  }

  void write_function(const Function& function) {
    write_heading(function);
    out_ << "\n";
    auto counters = profile_.counters_of(function);
    if (!profile_.has(flags::kIr)) {
      out_ << "    Function count: " << counters[0] << "\n";
      counters = counters.subspan(1);
    }
    const auto is_listed = [&](const KindLabels& labels) {
      return options_.*labels.wanted &&
             (labels.kind != MemorySize || !profile_.sites_of(function, MemorySize).empty());
    };
    for (const KindLabels& labels : kKindLabels) {
      if (!is_listed(labels)) continue;
      out_ << "    " << labels.site_count << ": " << profile_.sites_of(function, labels.kind).size()
           << "\n";
    }
    if (options_.counts) {
      out_ << "    Block counts: [";
      for (size_t i = 0; i < counters.size(); ++i) out_ << (i > 0 ? ", " : "") << counters[i];
      out_ << "]\n";
    }
    for (const KindLabels& labels : kKindLabels) {
      if (!is_listed(labels)) continue;
      out_ << "    " << labels.results << ":\n";
      write_sites(labels.kind, profile_.sites_of(function, labels.kind));
    }
  }

  void write_sites(ValueKind kind, std::span<const Site> sites) {
    for (size_t number = 0; number < sites.size(); ++number) {
      const auto values = profile_.values_of(sites[number]);
      ++sites_by_size_[kind][values.size()];
      const auto total = static_cast<double>(std::max<uint64_t>(total_of(values), 1));
      for (const auto [value, count] : values) {
        const std::string target = has_named_values(kind) ? spelt(profile_.names.text_of_ref(value))
                                                          : fmt::format("{:4}", value);
        out_ << fmt::format("\t[ {:2}, {}, {:10} ] ({:.2f}%)\n", number, target, count,
                            static_cast<double>(count) * 100.0 / total);
      }
    }
  }

  void write_totals(const Summary& summary) {
    out_ << "Instrumentation level: ";
    if (profile_.has(flags::kIr)) {
      out_ << "IR  entry_first = " << profile_.has(flags::kEntryFirst)
           << "  instrument_loop_entries = " << profile_.has(flags::kLoopEntries) << "\n";
    } else {
      out_ << "Front-end\n";
    }
    if (options_.all_functions || !options_.function.empty()) {
      out_ << "Functions shown: " << shown_ << "\n";
    }
    out_ << "Total functions: " << summary.functions
         << "\nMaximum function count: " << summary.max_first_count
         << "\nMaximum internal block count: " << summary.max_internal_count
         << "\nTotal number of blocks: " << summary.counters
         << "\nTotal count: " << summary.total_count << "\n";
    if (options_.value_cutoff == 0) return;
    out_ << "Number of functions with maximum count (< " << options_.value_cutoff
         << "): " << below_cutoff_
         << "\nNumber of functions with maximum count (>= " << options_.value_cutoff
         << "): " << summary.functions - below_cutoff_ << "\n";
  }

  void write_hottest() {
    if (options_.topn == 0) return;
    out_ << "Top " << options_.topn << " functions with the largest internal block counts: \n";
    const auto top = std::span(hottest_).first(std::min<size_t>(options_.topn, hottest_.size()));
    std::partial_sort(hottest_.data(), top.data() + top.size(), hottest_.data() + hottest_.size());
    for (const Hot& hot : top) {
      out_ << "  " << name_of(*hot.function) << ", max count = " << hot.max << "\n";
    }
  }

  void write_site_statistics() {
    for (const KindLabels& labels : kKindLabels) {
      if (shown_ == 0 || !(options_.*labels.wanted)) continue;
      uint64_t sites = 0;
      uint64_t sites_with_values = 0;
      uint64_t values = 0;
      std::string histogram;
      for (const auto& [size, count] : sites_by_size_[labels.kind]) {
        sites += count;
        if (size == 0) continue;
        sites_with_values += count;
        values += size * count;
        histogram += fmt::format("\t{}, {}\n", size, count);
      }
      out_ << "Statistics for " << labels.statistics
           << " profile:\n  Total number of sites: " << sites
           << "\n  Total number of sites with values: " << sites_with_values
           << "\n  Total number of profiled values: " << values
           << "\n  Value sites histogram:\n\tNumTargets, SiteCount\n"
           << histogram;
    }
  }

  void write_file_facts() {
    if (options_.binary_ids &&
        (!profile_.binary_ids.empty() || file_.info.format == Format::Indexed)) {
      out_ << "Binary IDs: \n";
      for (const std::string& id : profile_.binary_ids) out_ << to_hex(as_bytes(id)) << "\n";
    }
    if (options_.profile_version) {
      // For a raw file llvm-profdata prints the whole word, flags and all.
      const FileInfo& info = file_.info;
      const uint64_t version = info.versions.empty() ? 0 : info.versions.back();
      out_ << "Profile version: "
           << (info.format == Format::Raw ? version | profile_.flags : version) << "\n";
    }
    if (!options_.temporal_profile_traces) return;
    out_ << "Temporal Profile Traces (samples=" << profile_.traces.size()
         << " seen=" << profile_.trace_stream_size << "):\n";
    for (size_t i = 0; i < profile_.traces.size(); ++i) {
      const TemporalTrace& trace = profile_.traces[i];
      out_ << "  Temporal Profile Trace " << i << " (weight=" << trace.weight
           << " count=" << trace.name_refs.size() << "):\n";
      for (const uint64_t ref : trace.name_refs) {
        out_ << "    " << spelt(profile_.names.text_of_ref(ref)) << "\n";
      }
    }
  }

  const Examination& file_;
  const Profile& profile_;
  const ShowOptions& options_;
  Sink& out_;
  SummaryBuilder summary_;
  uint64_t shown_ = 0;
  uint64_t below_cutoff_ = 0;
  std::vector<Hot> hottest_;
  /// For each kind, how many sites have each number of values.
  std::array<std::map<uint64_t, uint64_t>, kValueKinds.size()> sites_by_size_;
};

}  // namespace

bool ShowOptions::selects(std::string_view name) const {
  if (all_functions || function.empty()) return all_functions;
  // A script that seeks a part of a stored name must get what llvm-profdata gives it.
  const bool may_be_readable = demangle || function.find_first_of(":(<~* ") != std::string::npos;
  return name.contains(function) || (may_be_readable && function_label(name).contains(function));
}

void write_show(const Examination& file, const ShowOptions& options, Sink& out) {
  ShowListing(file, options, out).write();
}

Findings remarks_on_listing(const Profile& profile, const ShowOptions& options) {
  Findings remarks;
  if (profile.memprof)
    remarks.add(
        Diagnostic(InstrReason::MemProfNotListed).with("size", profile.memprof->range.length));
  if (options.only == FunctionFilter::NeverRun && profile.has(flags::kIr))
    remarks.add(Diagnostic(InstrReason::ZerosMayHaveRun));
  return remarks;
}

}  // namespace proflens
