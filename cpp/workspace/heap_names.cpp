#include "workspace/heap_names.hpp"

#include <algorithm>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "heap/reasons.hpp"
#include "input/found_files.hpp"
#include "program/symbols.hpp"
#include "workspace/inspection.hpp"

namespace proflens {
namespace {

/// Returns whether the image is a module of the raw profile.
Result<bool> lend_addresses(const program::Image& image, ByteSource& file,
                            heap::FrameNames& names) {
  const auto text = std::ranges::find(image.sections, ".text", &program::Section::name);
  const program::Section code = text == image.sections.end() ? program::Section() : *text;
  const auto module = names.module_of(image.build_id, code.address, code.loaded_size);
  if (!module || !image.is_linked) return false;
  std::vector<heap::Symbol> symbols;
  for (const auto& [name, address, size] : TRY(program::function_symbols(image, file)))
    symbols.push_back({name, address, size});
  names.offer(*module, std::move(symbols));
  return true;
}

Result<> lend_hashed_names(program::Image image, ByteSource& file, program::dwarf::Unzstd unzstd,
                           heap::FrameNames& names) {
  for (const program::Symbol& symbol : TRY(program::function_symbols(image, file)))
    names.offer(symbol.name);
  if (names.is_complete()) return {};
  // A function that is always inlined has no symbol, but the debug info spells its name.
  std::erase_if(image.sections, [](const program::Section& section) {
    return !section.name.ends_with("debug_str");
  });
  const auto debug_info = program::dwarf::read_sections(image, file, unzstd);
  if (!debug_info) return {};
  for (const auto text : std::views::split(as_text(debug_info->strings), '\0'))
    names.offer(std::string_view(text.begin(), text.end()));
  return {};
}

Result<> lend_from_program(std::string_view name, ByteSource& file, program::dwarf::Unzstd unzstd,
                           heap::Explorer& heap) {
  const heap::Profile& profile = heap.profile();
  bool is_listed = !profile.is_raw;
  for (const program::Image& image : TRY(program::read_images(file))) {
    if (profile.is_raw) {
      is_listed |= TRY(lend_addresses(image, file, heap.names()));
    } else {
      TRY(lend_hashed_names(image, file, unzstd, heap.names()));
    }
  }
  if (is_listed) return {};
  Diagnostic wrong =
      Diagnostic(HeapReason::WrongProgram).with_private("program", std::string(name));
  if (profile.modules.empty() || profile.modules[0].build_id.empty()) return fail(std::move(wrong));
  return fail(
      std::move(wrong).with_private("build_id", to_hex(as_bytes(profile.modules[0].build_id))));
}

}  // namespace

std::optional<Diagnostic> why_unnamed(heap::Explorer& heap) {
  const size_t frames = heap.profile().stacks.frames().size();
  for (heap::FrameId frame = 0; frame < frames; ++frame) {
    if (!heap.names().of(frame).empty()) return std::nullopt;
  }
  return frames == 0 ? std::nullopt : std::optional(Diagnostic(HeapReason::NoNames));
}

Result<> lend_names(std::string_view name, ByteSource& file, program::dwarf::Unzstd unzstd,
                    heap::Explorer& heap) {
  if (program::is_readable(TRY(file.read({0, std::min(file.size(), kLookedAtBytes)}))))
    return lend_from_program(name, file, unzstd, heap);
  // A profile knows no addresses.
  if (heap.profile().is_raw) return {};

  const Inspection other = inspect(name, TRY(file.read({0, file.size()})),
                                   {.empty_is_error = true, .check_health = false});
  if (const Diagnostic* const error = other.findings.first_error()) return fail(Diagnostic(*error));
  const NameTable* const table = other.samples   ? &other.samples->profile.names
                                 : other.profile ? &other.profile->names
                                                 : nullptr;
  for (NameId id = 0; table != nullptr && id < table->size(); ++id)
    heap.names().offer(table->text(id));
  return {};
}

}  // namespace proflens
