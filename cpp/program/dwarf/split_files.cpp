#include "program/dwarf/split_files.hpp"

#include <utility>

#include "program/dwarf/reasons.hpp"

namespace proflens::program::dwarf {
namespace {

constexpr size_t kLongestPath = 4096;

/// Where the compiler wrote the file, and where it is if it was moved along with the program.
std::vector<std::string> places_of(std::string_view directory, std::string_view name) {
  std::vector<std::string> places;
  if (!directory.empty() && !name.starts_with('/'))
    places.push_back(std::string(directory).append("/").append(name));
  places.emplace_back(name);
  places.emplace_back(name.substr(name.rfind('/') + 1));
  return places;
}

}  // namespace

Result<SplitFiles::File*> SplitFiles::open(ByteSource& source) {
  if (const auto known = files_.find(&source); known != files_.end()) return known->second.get();
  // Entered at once, so that a file which fails is not read again.
  std::unique_ptr<File>& file = files_[&source] = std::make_unique<File>(Sections());
  const auto images = read_images(source);
  if (!images || images->size() != 1 || images->front().is_apart) return file.get();
  file = std::make_unique<File>(TRY(read_sections(images->front(), source, unzstd_, ".dwo")));
  for (Unit& unit : TRY(read_units(file->sections, file->abbreviations))) {
    if (const auto id = unit.dwo_id) file->units.emplace(*id, std::move(unit));
  }
  return file.get();
}

Result<std::optional<Unit>> SplitFiles::take_rest_of(const Unit& skeleton) {
  const Attribute attribute = skeleton.root.find(Attribute::DwoName) != nullptr
                                  ? Attribute::DwoName
                                  : Attribute::GnuDwoName;
  const std::string_view name = TRY(skeleton.text_of(skeleton.root, attribute, kLongestPath));
  if (name.empty() || !skeleton.dwo_id) return std::nullopt;
  const std::string_view directory =
      TRY(skeleton.text_of(skeleton.root, Attribute::CompDir, kLongestPath));
  std::string_view detail = "cannot be opened";
  for (const std::string& place : places_of(directory, name)) {
    ByteSource* const source = program_->related(place);
    if (source == nullptr) continue;
    detail = "is of another build, or damaged";
    File* const file = TRY(open(*source));
    const auto found = file->units.find(*skeleton.dwo_id);
    if (found == file->units.end()) continue;
    if (found->second) found->second->addresses = skeleton.addresses;
    return std::exchange(found->second, std::nullopt);
  }
  return fail(Diagnostic(DwarfReason::SplitFileMissing)
                  .with("detail", detail)
                  .with_private("dwo", excerpt(name)));
}

}  // namespace proflens::program::dwarf
