#include "workspace/inspection.hpp"

#include <string>

#include "base/bytes/zlib.hpp"
#include "heap/formats/indexed.hpp"
#include "heap/formats/raw.hpp"
#include "heap/reasons.hpp"
#include "heap/report/byte_map.hpp"
#include "input/found_files.hpp"
#include "instr/byte_map/profile_map.hpp"
#include "instr/catalogue/reasons.hpp"
#include "sample/report/byte_map.hpp"

namespace proflens {
namespace {

void take_heap(Result<heap::Profile> read, Inspection& file) {
  if (read) {
    file.heap = *std::move(read);
  } else {
    file.findings.add(std::move(read.error()));
  }
}

void read_samples(Bytes content, const Release* consumer, Inspection& file) {
  file.samples = sample::examine(content, consumer, file.findings);
  file.info.format = file.samples->layout.format;
  if (const uint32_t version = file.samples->layout.version) file.info.versions = {version};
}

void read_raw_heap(Bytes content, const Release* consumer, Inspection& file) {
  file.info.format = Format::HeapRaw;
  if (const auto header = heap::read_raw_header(content, 0)) file.info.versions = {header->version};
  take_heap(heap::read_raw(content, consumer, file.findings), file);
}

}  // namespace

bool Inspection::has_content() const {
  return salvage || (profile && !profile->functions.empty()) || (heap && !heap->is_empty()) ||
         (samples && (!samples->is_read || !samples->profile.functions.empty()) && size > 0);
}

Kind kind_of_input(std::string_view name, Bytes file) {
  if (file.empty() && name.ends_with(".afdo")) return Kind::SampleProfile;
  Buffer inflated;
  return kind_of(inflated_start(file, kLookedAtBytes, inflated));
}

Inspection inspect(std::string_view name, Bytes bytes, const ExamineOptions& options) {
  const Kind kind = kind_of_input(name, bytes);
  if (kind != Kind::SampleProfile && kind != Kind::HeapProfile) {
    Inspection file = examine(name, bytes, options);
    if (file.profile && file.profile->memprof)
      take_heap(heap::read_indexed(file.content_in(bytes), file.profile->memprof->range), file);
    return file;
  }

  Buffer inflated;
  Result<Bytes> content = unwrap(bytes, inflated);
  Inspection file = content ? Examination{std::string(name), bytes.size()}
                            : not_examined(name, bytes.size(), std::move(content.error()));
  file.info.gzipped = is_gzip(bytes);
  if (!content) return file;
  (kind == Kind::SampleProfile ? read_samples : read_raw_heap)(*content, options.consumer, file);
  if (!file.info.gzipped) return file;
  file.inflated = std::move(inflated);
  if (options.consumer != nullptr && !file.findings.reaches(Severity::Error)) {
    file.findings.add(Diagnostic(InstrReason::ReaderRefuses)
                          .with("tool", options.consumer->llvm)
                          .with("obstacle", "it does not unpack gzip"));
  }
  return file;
}

std::optional<Diagnostic> why_no_heap_data(const Inspection& file) {
  if (file.heap || file.findings.reaches(Severity::Error)) return std::nullopt;
  return Diagnostic(HeapReason::NoHeapData);
}

ByteMap map_of(const Inspection& file, Bytes bytes) {
  const Bytes content = file.content_in(bytes);
  uint64_t least_size = 0;
  for (const Diagnostic& diagnostic : file.findings.kept()) {
    if (const Fact* const missing = diagnostic.find_fact("missing"))
      least_size = content.size() + std::get<uint64_t>(missing->value);
  }
  if (file.samples) return sample::map_bytes(content, *file.samples, least_size);
  if (file.info.format == Format::HeapRaw) return heap::map_bytes(content, least_size);
  return map_profile(content, least_size);
}

}  // namespace proflens
