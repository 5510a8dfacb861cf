#include "instr/merge/trace_pool.hpp"

#include <algorithm>

namespace proflens {

void TracePool::add(std::vector<TemporalTrace> traces, uint64_t stream_size, uint64_t weight) {
  stream_size_ = saturating_add(stream_size_, stream_size);
  for (TemporalTrace& trace : traces) {
    std::vector<uint64_t>& refs = trace.name_refs;
    if (refs.size() > longest_) refs.resize(static_cast<size_t>(longest_));
    if (refs.empty()) continue;
    trace.weight = saturating_multiply(trace.weight, weight);
    const uint64_t hash =
        name_ref_of({reinterpret_cast<const char*>(refs.data()), refs.size() * sizeof(uint64_t)});
    traces_.emplace(hash, std::move(trace));
    if (traces_.size() > capacity_) traces_.erase(std::prev(traces_.end()));
  }
}

void TracePool::absorb(const TracePool& other, const Respelling& respelling) {
  Profile theirs;
  other.copy_into(theirs);
  for (TemporalTrace& trace : theirs.traces) {
    for (uint64_t& ref : trace.name_refs) ref = respelt(respelling, ref);
  }
  add(std::move(theirs.traces), theirs.trace_stream_size, 1);
}

void TracePool::copy_into(Profile& profile) const {
  profile.trace_stream_size = stream_size_;
  for (const auto& entry : traces_) profile.traces.push_back(entry.second);
  std::ranges::sort(profile.traces);
}

}  // namespace proflens
