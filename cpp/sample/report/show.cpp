#include "sample/report/show.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/bytes/numbers.hpp"
#include "base/escape.hpp"
#include "base/text_lines.hpp"
#include "sample/formats/text_syntax.hpp"
#include "sample/model/name_order.hpp"
#include "sample/model/summary.hpp"
#include "sample/reasons.hpp"
#include "sample/report/columns.hpp"

namespace proflens::sample {
namespace {

class FunctionPrinter {
 public:
  FunctionPrinter(const Profile& profile, const NameOrder& order, Sink& out)
      : profile_(profile), order_(order), out_(out), names_(profile.names.size()) {}

  void write(const Function& function) {
    out_ << "Function: " << escaped(profile_.context_of(function)) << ": ";
    write_body(function.body(), "");
  }

  /// LLVM prints this for a name that it does not find.
  void write_blank() {
    const Entry nothing;
    out_ << "Function: : ";
    write_body(Body({&nothing, 1}), "");
  }

 private:
  const std::string& name_of(NameId name) {
    if (names_[name].empty()) names_[name] = escaped(profile_.spelling_of(name));
    return names_[name];
  }

  void write_types(const Body& body, Place place, const std::string& indent) {
    const auto types = body.types_at(place);
    if (types.empty()) return;
    out_ << indent << "  " << to_text(place) << ": vtables: ";
    for (const Entry& type : order_.sorted_types(types))
      out_ << name_of(type.name) << ":" << type.value << " ";
    out_ << "\n";
  }

  void write_body(const Body& body, const std::string& indent) {
    if (body.checksum() != 0) out_ << "CFG checksum " << body.checksum() << "\n";
    const uint64_t lines = body.line_count();
    out_ << body.total() << ", " << body.head() << ", " << lines << " sampled lines\n"
         << indent
         << (lines == 0 ? "No samples collected in the function's body\n"
                        : "Samples collected in the function's body {\n");
    body.for_each_line([&](const Line& line) {
      out_ << indent << "  " << to_text(line.place) << ": " << line.samples;
      if (!line.targets.empty()) out_ << ", calls:";
      for (const Entry& target : order_.targets_of(line))
        out_ << " " << name_of(target.name) << ":" << target.value;
      out_ << "\n";
      write_types(body, line.place, indent);
    });
    if (lines > 0) out_ << indent << "}\n";

    const std::vector<Body> callees = order_.callees_of(body);
    out_ << indent
         << (callees.empty() ? "No inlined callsites in this function\n"
                             : "Samples collected in inlined callsites {\n");
    for (size_t index = 0; index < callees.size(); ++index) {
      const Body& callee = callees[index];
      out_ << indent << "  " << to_text(callee.place())
           << ": inlined callee: " << name_of(callee.name()) << ": ";
      write_body(callee, indent + "    ");
      if (index + 1 == callees.size() || callees[index + 1].place() != callee.place())
        write_types(body, callee.place(), indent);
    }
    if (!callees.empty()) out_ << indent << "}\n";
  }

  const Profile& profile_;
  const NameOrder& order_;
  Sink& out_;
  /// Each is escaped when it is first printed.
  std::vector<std::string> names_;
};

void write_summary(const Summary& summary, Sink& out) {
  out << "Total functions: " << summary.functions << "\n"
      << "Maximum function count: " << summary.largest_head << "\n"
      << "Maximum internal block count: 0\n"
      << "Total number of blocks: " << summary.lines << "\n"
      << "Total count: " << summary.total << "\n";
  write_cutoffs(summary.cutoffs, summary.lines, out);
}

void write_hot_functions(const Profile& profile, const NameOrder& order, uint32_t most, Sink& out) {
  const uint64_t threshold = summary_of(profile).hot_threshold();
  std::vector<const Function*> hot;
  uint64_t total = 0;
  uint64_t hot_total = 0;
  for (const Function* const function : order.functions()) {
    total = saturating_add(total, function->total());
    if (function->body().line_totals().largest < threshold) continue;
    hot.push_back(function);
    hot_total = saturating_add(hot_total, function->total());
  }
  out << fmt::format(
      "{} out of {} functions with profile ({:.2f}%) are considered hot functions (max sample >= "
      "{}).\n"
      "{} out of {} profile counts ({:.2f}%) are from hot functions.\n",
      hot.size(), profile.functions.size(), 100 * fraction(hot.size(), profile.functions.size()),
      threshold, hot_total, total, 100 * fraction(hot_total, total));

  const auto write_row = [&](const std::vector<std::string>& cells) {
    constexpr size_t kColumns[] = {24, 42, 58};
    out << row_at(kColumns, cells, " ");
  };
  write_row({"Total sample (%)", "Max sample", "Entry sample", "Function name"});
  if (most > 0 && hot.size() > most) hot.resize(most);
  for (const Function* const function : hot) {
    const Body body = function->body();
    write_row({fmt::format("{} ({:.2f}%)", body.total(), 100 * fraction(body.total(), total)),
               std::to_string(body.line_totals().largest),
               std::to_string(body.estimated_entries(profile.has(Contexts))),
               escaped(profile.context_of(*function))});
  }
}

std::string flags_of(const SectionEntry& entry) {
  struct Word {
    /// The header stands for any section.
    Section section;
    uint64_t flag;
    std::string_view word;
  };
  const uint64_t md5 = entry.has(kFixedLengthFlag) ? 0 : kHashedFlag;
  const Word words[] = {{Section::Header, kCompressedFlag, "compressed"},
                        {Section::Header, kFlatFlag, "flat"},
                        {Section::Names, kFixedLengthFlag, "fixlenmd5"},
                        {Section::Names, md5, "md5"},
                        {Section::Names, kUniqueSuffixFlag, "uniq"},
                        {Section::Summary, summary_flag(Partial), "partial"},
                        {Section::Summary, summary_flag(Contexts), "context"},
                        {Section::Summary, summary_flag(PreInlined), "preInlined"},
                        {Section::Summary, summary_flag(FlowSensitive), "fs-discriminator"},
                        {Section::Offsets, kOrderedFlag, "ordered"},
                        {Section::Metadata, kChecksumsFlag, "probe"},
                        {Section::Metadata, kAttributesFlag, "attr"}};
  std::string text;
  for (const auto& [section, flag, word] : words) {
    if (entry.has(flag) && (section == Section::Header || entry.is(section)))
      text.append(text.empty() ? "" : ",").append(word);
  }
  return text;
}

void write_sections(const Layout& layout, Sink& out) {
  uint64_t total = 0;
  for (const SectionEntry& entry : layout.sections) {
    const SectionSpec* const spec = find_section(entry.type);
    out << (spec != nullptr ? spec->llvm_name : "UnknownSection")
        << " - Offset: " << entry.range.offset << ", Size: " << entry.range.length << ", Flags: {"
        << flags_of(entry) << "}\n";
    total += entry.range.length;
  }
  const uint64_t header = layout.sections.front().range.offset;
  out << "Header Size: " << header << "\nTotal Sections Size: " << total
      << "\nFile Size: " << header + total << "\n";
}

}  // namespace

const Function* find_function(const Profile& profile, std::string_view name) {
  Profile sought;
  const auto id_of = [&](std::string_view text) { return intern_spelling(text, sought); };
  const Context context = parse_context(name, id_of).value_or(Context{.name = id_of(name)});
  const uint64_t key = sought.key_of(context.callers, context.name);
  // As in LLVM, a bare name is no context.
  if (profile.has(Contexts) != name.starts_with('[')) return nullptr;
  const auto found = std::ranges::find_if(
      profile.functions, [&](const Function& function) { return profile.key_of(function) == key; });
  return found == profile.functions.end() ? nullptr : &*found;
}

Findings remarks_on(const Profile& profile, const ShowOptions& options) {
  Findings remarks;
  if (!options.function.empty() && find_function(profile, options.function) == nullptr)
    remarks.add(Diagnostic(SampleReason::NoSuchFunction).in_function(options.function));
  return remarks;
}

void write_show(const Examination& file, const ShowOptions& options, Sink& out) {
  if (options.only_sections) return write_sections(file.layout, out);
  const Profile& profile = file.profile;
  const NameOrder order(profile);
  FunctionPrinter printer(profile, order, out);
  if (options.function.empty()) {
    for (const Function* const function : order.functions()) printer.write(*function);
  } else if (const Function* const function = find_function(profile, options.function)) {
    printer.write(*function);
  } else {
    printer.write_blank();
  }
  if (options.symbols) {
    out << "======== Dump profile symbol list ========\n";
    for (const std::string& symbol : profile.symbols) out << escaped(symbol) << "\n";
  }
  if (options.detailed_summary) write_summary(summary_of(profile), out);
  if (options.hot_functions || options.topn > 0)
    write_hot_functions(profile, order, options.topn, out);
}

}  // namespace proflens::sample
