#include "instr/merge/raw_check.hpp"

#include <utility>

#include "instr/formats/raw/counters.hpp"
#include "instr/formats/raw/reader.hpp"
#include "instr/formats/raw/walk.hpp"

namespace proflens {
namespace {

/// A walk through a file's parts that gathers them into a CheckedFile.
class FileCheck {
 public:
  FileCheck(Bytes file, ReadContext context, const NameTable& names)
      : context_(std::move(context)),
        names_(names),
        walk_(file, *context_.info.signature, context_, metadata_.binary_ids) {
    metadata_.identity.emplace();
  }

  bool at_end() const { return walk_.at_end(); }
  Result<raw::Part> begin_part() { return walk_.begin_part(); }

  Result<> finish_part(const raw::Part& part, ProgramCache::Hit cached) {
    return check_run({{part, std::move(cached.relocation)}, cached.program, nullptr});
  }

  Result<> finish_part(const raw::Part& part, std::unique_ptr<KnownProgram> decoded) {
    KnownProgram* const program = decoded.get();
    return check_run({{part}, program, std::move(decoded)});
  }

  CheckedFile finish() && {
    metadata_.flags = raw::flags_of(context_.info);
    if (auto calls = trace_.finish()) {
      metadata_.traces.push_back(*std::move(calls));
      metadata_.trace_stream_size = 1;
    }
    return {std::move(context_.info), std::move(context_.findings), std::move(metadata_),
            std::move(parts_)};
  }

 private:
  Result<> check_run(CheckedPart checked) {
    const raw::Part& part = checked.run.part;
    const KnownProgram& known = *checked.program;
    const raw::Program& program = known.program();
    checked.run.data = TRY(walk_.finish_part(part, program, names_));

    metadata_.functions += program.names.size();
    metadata_.total_count = saturating_add(metadata_.total_count, checked.run.data.scan.total);
    metadata_.has_uniformity |= part.header[raw::NumUniformCounters] > 0;
    if (!program.names.empty()) {
      metadata_.profiles.push_back(
          {part.flags, part.version(), program.has_bitmaps(), known.hashes()});
      metadata_.identity->add(known.identity());
    }
    if (part.has(flags::kTemporal)) {
      const raw::Records records(part);
      const raw::Counters counters(part, records);
      for (size_t index = 0; index < records.size(); ++index) trace_.add(counters, records[index]);
    }
    parts_.push_back(std::move(checked));
    return {};
  }

  ReadContext context_;
  const NameTable& names_;
  InputMetadata metadata_;
  raw::PartWalk walk_;
  raw::TraceBuilder trace_;
  std::vector<CheckedPart> parts_;
};

}  // namespace

Result<CheckedFile> check_raw_file(Bytes file, ReadContext context, const ProgramCache& cache,
                                   NameReader& names, const Threads& threads) {
  FileCheck check(file, std::move(context), names.table());
  while (!check.at_end()) {
    const raw::Part part = TRY(check.begin_part());
    if (auto cached = cache.find(part)) {
      TRY(check.finish_part(part, *std::move(cached)));
      continue;
    }
    raw::Program program = TRY(raw::read_program(part, names));
    TRY(check.finish_part(
        part, std::make_unique<KnownProgram>(part, std::move(program), names.table(), threads)));
  }
  return std::move(check).finish();
}

Result<std::optional<CheckedFile>> check_raw_file_if_cached(Bytes file, ReadContext context,
                                                            const ProgramCache& cache,
                                                            const NameTable& names) {
  FileCheck check(file, std::move(context), names);
  while (!check.at_end()) {
    const raw::Part part = TRY(check.begin_part());
    auto cached = cache.find(part);
    if (!cached) return std::nullopt;
    TRY(check.finish_part(part, *std::move(cached)));
  }
  return std::move(check).finish();
}

}  // namespace proflens
