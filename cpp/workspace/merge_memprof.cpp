#include "workspace/merge_memprof.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "heap/formats/versions.hpp"
#include "heap/merge.hpp"
#include "heap/reasons.hpp"
#include "instr/formats/indexed/layout.hpp"

namespace proflens {

void carry_memprof(std::map<InputId, heap::Profile> of_inputs, const MergeOptions& options,
                   MergeResult& result) {
  Account& account = result.account();
  std::vector<heap::Profile> heaps;
  std::string first_name;
  for (auto& [id, heap] : of_inputs) {
    const InputAccount& input = account.input(id);
    if (!input.outcome->went_in() || heap.is_empty()) continue;
    if (heaps.empty()) first_name = input.name;
    if (input.weight != 1)
      account.findings.add(Diagnostic(HeapReason::NotWeighted).with_private("file", input.name));
    heaps.push_back(std::move(heap));
  }
  if (heaps.empty() || !account.output) return;
  if (const uint32_t version = account.output->version; version < indexed::since::kMemProf) {
    account.findings.add(Diagnostic(HeapReason::CannotWrite)
                             .with("target", options.text
                                                 ? "the text format"
                                                 : "indexed version " + std::to_string(version))
                             .with_private("file", first_name));
    account.output.reset();
    return;
  }
  result.heap = heap::merge(heaps, options.consumer, account.findings);
  result.merged.profile.flags |= flags::kMemProf;
  const auto readers = heap::releases_reading_indexed(result.heap->version);
  const Release* const first =
      std::max(readers.data(), releases_writing(Format::Indexed, account.output->version).data());
  account.output->readers = {first, std::max(first, readers.data() + readers.size())};
}

}  // namespace proflens
