#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "base/json/writer.hpp"
#include "heap/report/show.hpp"

namespace proflens::heap {
namespace {

/// LLVM lines the values of a mapping up.
std::string key(std::string_view name) { return fmt::format("{:16} ", std::string(name) + ":"); }

/// Any text that YAML could take for something else is quoted, as in JSON.
std::string scalar(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '/';
  };
  const bool is_word = !text.empty() && std::ranges::all_of(text, is_plain) &&
                       (std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_');
  return is_word && text != "true" && text != "false" && text != "null" ? std::string(text)
                                                                        : json::text_of(text);
}

std::string list_of(const std::vector<uint64_t>& numbers, bool in_hex) {
  std::string text;
  for (const uint64_t number : numbers)
    text += (text.empty() ? "[ " : ", ") +
            (in_hex ? fmt::format("{:#x}", number) : std::to_string(number));
  return text + " ]\n";
}

void write_summary(const Profile& profile, Sink& out) {
  const ContextSummary summary = summarize(profile);
  out << "---\n# MemProfSummary:\n#   Total contexts: " << summary.contexts
      << "\n#   Total cold contexts: " << summary.cold_contexts << "\n#   Total hot contexts: 0"
      << "\n#   Maximum cold context total size: " << summary.largest_cold
      << "\n#   Maximum warm context total size: " << summary.largest_warm
      << "\n#   Maximum hot context total size: 0\n";
  if (const auto& data = profile.data_accesses) {
    out << "#   Num hot symbols and string literals: " << uint64_t{data->sampled.size()}
        << "\n#   Num known cold symbols: " << uint64_t{data->cold_symbols.size()}
        << "\n#   Num known cold string literals: " << uint64_t{data->cold_literals.size()} << "\n";
  }
}

void write_stack(const Stacks& stacks, std::string_view name, StackId stack, Sink& out) {
  out << "      - " << (stack == kEmptyStack ? key(name) + "[]\n" : std::string(name) + ":\n");
  for (const FrameId id : stacks.frames_of(stack)) {
    const Frame& frame = stacks.frames()[id];
    out << fmt::format(
        "          - {{ Function: {:#x}, LineOffset: {}, Column: {}, IsInlineFrame: {} }}\n",
        frame.id, frame.line_offset, frame.column, frame.is_inlined);
  }
}

void write_record(const Profile& profile, const Record& record, Sink& out) {
  out << "  - " << key("GUID") << fmt::format("{:#x}\n", record.function);
  if (!record.allocations.empty()) out << "    AllocSites:\n";
  for (const Allocation& allocation : record.allocations) {
    write_stack(profile.stacks, "Callstack", allocation.stack, out);
    out << "        MemInfoBlock:\n";
    for (size_t number = 1; number <= std::size(kFields); ++number) {
      const auto field = static_cast<Field>(number);
      if (const auto value = profile.value_of(allocation, field))
        out << "          " << key(spec_of(field).name) << *value << "\n";
    }
  }
  if (!record.call_sites.empty()) out << "    CallSites:\n";
  for (const CallSite& site : record.call_sites) {
    write_stack(profile.stacks, "Frames", site.stack, out);
    if (!site.callees.empty())
      out << "        " << key("CalleeGuids") << list_of(site.callees, true);
  }
}

void write_data_accesses(const DataAccesses& data, Sink& out) {
  out << "DataAccessProfiles:\n" << (data.sampled.empty() ? "" : "  SampledRecords:\n");
  for (const auto& [id, accesses, locations] : data.sampled) {
    const auto* const symbol = std::get_if<std::string>(&id);
    out << "    - "
        << (symbol != nullptr ? key("Symbol") + scalar(*symbol)
                              : key("Hash") + std::to_string(std::get<uint64_t>(id)))
        << "\n      " << key("AccessCount") << accesses
        << (locations.empty() ? "\n" : "\n      Locations:\n");
    for (const auto& [file, line] : locations)
      out << "        - " << key("FileName") << scalar(file) << "\n          " << key("Line")
          << uint64_t{line} << "\n";
  }
  if (!data.cold_symbols.empty()) out << "  KnownColdSymbols:\n";
  for (const std::string& symbol : data.cold_symbols) out << "    - " << scalar(symbol) << "\n";
  if (!data.cold_literals.empty())
    out << "  " << key("KnownColdStrHashes") << list_of(data.cold_literals, false);
}

}  // namespace

void write_yaml(const Profile& profile, Sink& out) {
  write_summary(profile, out);
  out << "---\n" << (profile.is_empty() ? "{}\n" : "");
  if (!profile.records.empty()) out << "HeapProfileRecords:\n";
  for (const Record& record : profile.records) write_record(profile, record, out);
  if (profile.data_accesses) write_data_accesses(*profile.data_accesses, out);
  out << "...\n";
}

}  // namespace proflens::heap
