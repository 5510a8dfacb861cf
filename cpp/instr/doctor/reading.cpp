#include "instr/doctor/reading.hpp"

#include <algorithm>
#include <utility>

#include "instr/formats/raw/walk.hpp"
#include "instr/formats/read.hpp"

namespace proflens {

Reading read_strictly(Bytes content, const Release* consumer,
                      const raw::RecordSource* record_source, NameCache* name_cache) {
  ReadContext context{consumer, record_source, name_cache};
  Profile profile;
  Result<> outcome = read_profile(content, context, profile);
  Reading reading{content, std::move(context.info), std::move(context.findings)};
  if (outcome) {
    reading.profile = std::move(profile);
  } else {
    reading.fault = std::move(outcome.error());
  }
  return reading;
}

bool Reading::is_sound() const { return !fault && !findings.has(Code::ImplausibleCounter); }

bool Reading::is_damaged() const {
  if (findings.has(Code::UnknownFlag)) return false;
  if (!fault) return !is_sound();
  constexpr Code kDamage[] = {Code::Truncated, Code::Malformed, Code::UncompressFailed,
                              Code::ZeroedData};
  return std::ranges::find(kDamage, fault->code()) != std::end(kDamage);
}

std::optional<raw::Part> Reading::suspect_part() const {
  if (info.parts.empty()) return part_at(content, 0);
  const ByteRange last = info.parts.back().range;
  return part_at(content, fault ? raw::next_part_start(content, last.end()) : last.offset);
}

std::optional<indexed::Header> Reading::indexed_header() const {
  if (info.format != Format::Indexed) return std::nullopt;
  ReadContext ignored;
  const auto header = indexed::read_header(content, *info.signature, ignored);
  return header ? std::optional(*header) : std::nullopt;
}

Section Reading::section_at(uint64_t offset) const {
  if (info.format == Format::Text) return Section::Records;
  if (const auto header = indexed_header()) return header->section_at(offset);
  const auto holder = std::ranges::find_if(
      info.parts, [&](const PartInfo& part) { return offset < part.range.end(); });
  const auto part =
      holder != info.parts.end() ? part_at(content, holder->range.offset) : suspect_part();
  return part ? part->section_at(offset) : Section::Header;
}

std::optional<raw::Part> part_at(Bytes content, uint64_t offset) {
  const auto signature = signature_of(slice_from(content, offset));
  if (!signature || signature->format != Format::Raw) return std::nullopt;
  ReadContext ignored;
  const auto part = raw::read_header(content, offset, *signature, ignored);
  return part ? std::optional(*part) : std::nullopt;
}

uint64_t find_magic(Bytes content, uint64_t from) {
  // In either byte order, every magic number has its one "p" at the third or the sixth byte.
  const std::string_view text = as_text(content);
  for (size_t letter = text.find('p', static_cast<size_t>(from)); letter != text.npos;
       letter = text.find('p', letter + 1)) {
    for (const size_t before : {5, 2}) {
      if (letter >= from + before && signature_of(content.subspan(letter - before))) {
        return letter - before;
      }
    }
  }
  return content.size();
}

}  // namespace proflens
