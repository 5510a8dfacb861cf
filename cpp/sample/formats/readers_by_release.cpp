#include "sample/formats/readers_by_release.hpp"

#include <algorithm>
#include <utility>

namespace proflens::sample {
namespace {

class Bounds {
 public:
  void since(std::string_view llvm, std::string_view what) {
    if (find_release(llvm) <= first_) return;
    first_ = find_release(llvm);
    readers_.older_lack = "they do not know " + std::string(what);
  }
  void until(std::string_view llvm, std::string_view what) {
    end_ = find_release(llvm) + 1;
    readers_.newer_lack = "they no longer read " + std::string(what);
  }
  void never(const std::string& why) {
    end_ = first_;
    readers_.older_lack = readers_.newer_lack = why;
  }
  Readers finish() && {
    readers_.releases = {first_, std::max(first_, end_)};
    return std::move(readers_);
  }

 private:
  const Release* first_ = all_releases().data();
  const Release* end_ = &newest_release() + 1;
  Readers readers_;
};

void bound_by_layout(const Layout& layout, const Profile& profile, Bounds& bounds) {
  if (layout.has_section(Section::Contexts)) bounds.since("14", "the layout that LLVM 14 brought");
  if (layout.has_section(Section::Names, kFixedLengthFlag))
    bounds.since("12", "hashes of a fixed length");
  if (profile.has(Contexts) && !layout.is_modern())
    bounds.until("13", "contexts as LLVM 13 stored them");
  if (profile.has(Probes) && !layout.is_modern())
    bounds.until("13", "checksums as LLVM 12 and 13 stored them");
}

bool has_metadata_of_callees(const Profile& profile) {
  const auto is_such = [](const Entry& entry) { return !entry.is_count() && entry.depth > 1; };
  return profile.has(Probes | HasAttributes) &&
         std::ranges::any_of(profile.functions, [&](const Function& function) {
           return std::ranges::any_of(function.entries, is_such);
         });
}

}  // namespace

Readers readers_of(const Layout& layout, const Profile& profile) {
  Bounds bounds;
  bounds.since("3.8", "this form of sample profile");
  if (layout.format == Format::SampleCompact) {
    bounds.since("10", "all of the compact encoding");
    bounds.until("16", "the compact encoding");
  } else {
    if (layout.format == Format::SampleBinary) bounds.since("3.9", "the binary encoding");
    if (layout.format == Format::SampleExtBinary) bounds.since("10", "the extbinary encoding");
    for (const TraitDescription& trait : kTraits) {
      if (profile.has(trait.trait)) bounds.since(trait.since, trait.label);
    }
    if (layout.format == Format::SampleExtBinary) bound_by_layout(layout, profile, bounds);
  }
  if (layout.format == Format::SampleText && has_metadata_of_callees(profile))
    bounds.since("14", "the checksums and attributes of inlined callees");
  if (layout.format == Format::SampleText && profile.has(SplitLayout))
    bounds.since("20", "the line `!Flat`");
  if (layout.version == kNewestVersion) bounds.since("23", "version 104");
  if (layout.format == Format::SampleText && profile.has(Hashed))
    bounds.never("they take its hashes for names");
  if (layout.format == Format::SampleGcc && layout.version != kGccVersionOfLlvm)
    bounds.never("only GCC reads this version of its format");
  return std::move(bounds).finish();
}

}  // namespace proflens::sample
