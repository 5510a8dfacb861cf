#include <fmt/format.h>

#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "instr/byte_map/formats.hpp"
#include "instr/formats/name_block.hpp"
#include "instr/formats/value_block.hpp"

namespace proflens {
namespace {

std::string describe_version(uint64_t word) {
  std::string text = std::to_string(static_cast<uint32_t>(word));
  for (const flags::Description& flag : flags::kDescriptions) {
    if ((word & flag.mask) != 0) text += ", " + std::string(flag.label);
  }
  const uint64_t unknown = word & flags::kAll & ~flags::kKnown;
  return unknown == 0 ? text : fmt::format("{}, unknown flags {:#x}", text, unknown);
}

}  // namespace

void decode_preamble(FieldList& fields, Bytes file, uint64_t start) {
  const Signature signature = *signature_of(slice_from(file, start));
  fields.add({start, 8}, "Magic",
             signature.format == Format::Raw ? "raw, " + describe_target(signature) : "indexed");
  if (const ByteRange word{start + 8, 8}; fields.wants(word)) {
    fields.add(word, "Version",
               describe_version(load<uint64_t>(slice(file, word).data(), signature.order)));
  }
}

void decode_binary_ids(FieldList& fields, Cursor section, bool is_padded) {
  for (uint64_t number = 1; section.has(8); ++number) {
    fields.begin(fmt::format("binary id {}", number));
    const auto length = section.read<uint64_t>();
    fields.add(section.last(8), "Length", std::to_string(length));
    if (length == 0 || !section.has(length)) return;
    const std::string id = excerpt(as_text(section.take(length)));
    fields.add(section.last(length), "Id", to_hex(as_bytes(id)));
    if (is_padded) section.take(std::min(padding_to_8(length), section.remaining()));
  }
}

void decode_name_blocks(FieldList& fields, Cursor section) {
  for (uint64_t number = 1; section.skip_zeros(), section.offset() < fields.window().end();
       ++number) {
    const uint64_t start = section.offset();
    const auto header = NameBlockHeader::read(section);
    if (!header) return;
    const ByteRange lengths{start, section.offset() - start};
    const Bytes payload = section.take(std::min(header->payload_size(), section.remaining()));
    if (section.offset() <= fields.window().offset) continue;
    fields.begin(fmt::format("name block {}", number));
    fields.add(
        lengths, "Lengths",
        counted(header->plain_size, "byte") +
            (header->is_packed() ? fmt::format(", compressed to {}", header->packed_size) : ""));
    std::string names = header->is_packed() ? "a zlib stream" : excerpt(as_text(payload));
    std::ranges::replace(names, kNameSeparator, ' ');
    fields.add(section.last(payload.size()), "Names", std::move(names));
  }
}

void decode_value_block(FieldList& fields, Cursor block,
                        const std::function<std::string(uint64_t)>& describe) {
  const auto take_word = [&](const char* name) -> uint32_t {
    if (!block.has(4)) return 0;
    fields.add_number(block.next(4), name, block.order());
    return block.read<uint32_t>();
  };
  take_word("TotalSize");
  for (auto kinds = std::min<size_t>(take_word("NumValueKinds"), kValueKinds.size()); kinds > 0;
       --kinds) {
    const uint32_t kind = take_word("Kind");
    const uint64_t sites = take_word("NumValueSites");
    if (!block.has(site_table_size(sites))) return;
    fields.for_each_element(block.next(sites), 1, [&](uint64_t site, ByteRange range) {
      fields.add_number(range, fmt::format("values at site {}", site), block.order());
    });
    const Bytes sizes = block.take(site_table_size(sites)).first(static_cast<size_t>(sites));
    for (size_t site = 0; site < sizes.size(); ++site) {
      for (uint8_t left = sizes[site]; left > 0 && block.has(kValuePairBytes); --left) {
        const auto value = block.read<uint64_t>();
        if (fields.wants(block.last(8))) {
          fields.add(block.last(8), fmt::format("Value, site {}", site),
                     kind == MemorySize ? std::to_string(value) : describe(value));
        }
        fields.add_number(block.next(8), "Count", block.order());
        block.take(8);
      }
    }
  }
}

}  // namespace proflens
