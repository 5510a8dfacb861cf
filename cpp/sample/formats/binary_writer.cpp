#include <algorithm>
#include <deque>
#include <string>
#include <utility>

#include "base/bytes/leb128.hpp"
#include "base/bytes/zlib.hpp"
#include "sample/formats/layout.hpp"
#include "sample/formats/section_writer.hpp"
#include "sample/formats/writers.hpp"

namespace proflens::sample {
namespace {

std::string preamble(uint64_t encoding) {
  std::string bytes;
  append_uleb128(bytes, kMagic | encoding);
  append_uleb128(bytes, kVersion);
  return bytes;
}

using Functions = std::vector<const Function*>;

class ExtBinaryWriter {
 public:
  ExtBinaryWriter(const Profile& profile, const NameOrder& order, Dialect dialect)
      : profile_(profile), order_(order), dialect_(dialect), parts_(profile, order) {}

  void write(Sink& out) {
    const Functions functions = order_.functions();
    table_ = {add(Section::Summary, summary_flags(), parts_.summary()),
              add(Section::Names, name_flags(), parts_.names(name_flags()))};
    if (profile_.has(SplitLayout)) {
      for (const bool is_flat : {false, true}) {
        Functions half = functions;
        std::erase_if(
            half, [&](const Function* one) { return one->body().callees().empty() != is_flat; });
        add_offsets(add_functions(half, is_flat ? kFlatFlag : 0));
      }
      table_.push_back(add_symbols());
    } else {
      if (dialect_ == Dialect::Llvm14) add_contexts(functions);
      const Written written = add_functions(functions, 0);
      const Part* const symbols = add_symbols();
      add_offsets(written);
      table_.push_back(symbols);
    }
    table_.push_back(add_metadata(functions));
    write_parts(out);
  }

 private:
  struct Part {
    SectionEntry entry;
    std::string bytes;
  };
  struct Written {
    const Part* part;
    /// The index and the offset of each function.
    std::vector<std::pair<uint64_t, uint64_t>> offsets;
  };

  /// Parts lie in the file as they are added, and `table_` lists them in another order.
  const Part* add(Section section, uint64_t flags, std::string bytes) {
    if (profile_.has(Compressed) ||
        (section == Section::Symbols && profile_.has(CompressedSymbols)))
      flags |= kCompressedFlag;
    if ((flags & kCompressedFlag) != 0 && !bytes.empty()) {
      const std::string packed = zlib_compress(bytes);
      const uint64_t size = std::exchange(bytes, {}).size();
      append_uleb128(bytes, size);
      append_uleb128(bytes, packed.size());
      bytes += packed;
    }
    const ByteRange range{file_.empty() ? 0 : file_.back().entry.range.end(), bytes.size()};
    file_.push_back({{std::to_underlying(section), flags, range}, std::move(bytes)});
    return &file_.back();
  }

  uint64_t summary_flags() const {
    uint64_t flags = 0;
    for (const auto& [trait, flag] : kSummaryFlags) flags |= profile_.has(trait) ? flag : 0;
    return flags;
  }

  uint64_t name_flags() const {
    if (profile_.has(Hashed)) {
      return kHashedFlag | (dialect_ == Dialect::Llvm10 ? 0 : kFixedLengthFlag) |
             (profile_.has(UniqueSuffixes) ? kUniqueSuffixFlag : 0);
    }
    const auto is_unique = [&](NameId name) {
      return profile_.names.text(name).contains(kUniqueSuffix);
    };
    return std::ranges::any_of(order_.names(), is_unique) ? kUniqueSuffixFlag : 0;
  }

  bool has_context_table() const { return profile_.has(Contexts) && dialect_ == Dialect::Llvm14; }

  uint64_t index_of(const Function& function) const {
    return has_context_table() ? context_indices_[&function - profile_.functions.data()]
                               : order_.rank_of(function.name());
  }

  void add_contexts(const Functions& functions) {
    Functions sorted = has_context_table() ? functions : Functions();
    std::ranges::sort(sorted, [&](const Function* a, const Function* b) {
      return order_.comes_before_by_context(*a, *b);
    });
    context_indices_.resize(sorted.size());
    for (uint32_t index = 0; index < sorted.size(); ++index)
      context_indices_[sorted[index] - profile_.functions.data()] = index;
    table_.push_back(add(Section::Contexts, 0, parts_.contexts(sorted)));
  }

  Written add_functions(const Functions& functions, uint64_t flags) {
    Written written{};
    std::string bytes;
    for (const Function* const function : functions) {
      written.offsets.emplace_back(index_of(*function), bytes.size());
      parts_.append_function(*function, index_of(*function), bytes);
    }
    written.part = add(Section::Functions, flags, std::move(bytes));
    return written;
  }

  void add_offsets(Written written) {
    uint64_t flags = written.part->entry.flags & kFlatFlag;
    if (has_context_table()) {
      std::ranges::sort(written.offsets);
      flags |= kOrderedFlag;
    }
    std::string bytes;
    append_uleb128(bytes, written.offsets.size());
    for (const auto& [index, offset] : written.offsets) {
      append_uleb128(bytes, index);
      append_uleb128(bytes, offset);
    }
    table_.insert(table_.end(), {add(Section::Offsets, flags, std::move(bytes)), written.part});
  }

  const Part* add_symbols() { return add(Section::Symbols, 0, parts_.symbols()); }

  const Part* add_metadata(const Functions& functions) {
    const auto has_attributes = [](const Function& function) {
      return std::ranges::count(function.entries, EntryKind::Attributes, &Entry::kind) > 0;
    };
    uint64_t flags = profile_.has(Probes) ? kChecksumsFlag : 0;
    if (profile_.has(Contexts | PreInlined) ||
        (profile_.has(HasAttributes) && std::ranges::any_of(profile_.functions, has_attributes)))
      flags |= kAttributesFlag;
    const bool with_callees = dialect_ == Dialect::Llvm14 && !profile_.has(Contexts);
    std::string bytes;
    for (const Function* const function : flags != 0 ? functions : Functions()) {
      append_uleb128(bytes, index_of(*function));
      parts_.append_metadata(function->body(), flags, with_callees, bytes);
    }
    return add(Section::Metadata, flags, std::move(bytes));
  }

  void write_parts(Sink& out) const {
    out << preamble(kExtBinaryEncoding);
    out.put(uint64_t{table_.size()});
    const uint64_t start = kTableStart + table_.size() * kTableEntryBytes;
    for (const Part* const part : table_) {
      const auto& [type, flags, range] = part->entry;
      for (const uint64_t word : {type, flags, start + range.offset, range.length}) out.put(word);
    }
    for (const Part& part : file_) out << part.bytes;
  }

  const Profile& profile_;
  const NameOrder& order_;
  Dialect dialect_;
  SectionWriter parts_;
  std::vector<uint32_t> context_indices_;
  std::deque<Part> file_;
  std::vector<const Part*> table_;
};

}  // namespace

void write_binary(const Profile& profile, const NameOrder& order, Sink& out) {
  const SectionWriter parts(profile, order);
  out << preamble(kBinaryEncoding) << parts.summary() << parts.names(0);
  std::string bytes;
  for (const Function* const function : order.functions()) {
    bytes.clear();
    parts.append_function(*function, order.rank_of(function->name()), bytes);
    out << bytes;
  }
}

void write_extbinary(const Profile& profile, const NameOrder& order, Dialect dialect, Sink& out) {
  ExtBinaryWriter(profile, order, dialect).write(out);
}

}  // namespace proflens::sample
