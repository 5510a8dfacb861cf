#include "program/dwarf/reasons.hpp"

namespace proflens {
namespace {

// Each is said of a run that needs the debug info. The run is sound, so no code says it is damaged.
constexpr ReasonEntry kReasons[] = {
    {DwarfReason::Damaged, "debug-info-damaged", Code::MissingCorrelationInfo, Severity::Error, "",
     "the debug info of the program[ {program}] is damaged at offset {debug_offset} of "
     "{debug_section}: {detail}",
     "copy the program again in binary mode"},
    {DwarfReason::Unsupported, "debug-info-unsupported", Code::MissingCorrelationInfo,
     Severity::Error, "",
     "the debug info of the program[ {program}] has {what}, which proflens does not read",
     "give the program as the linker wrote it, built with `-gdwarf-4` or `-gdwarf-5`"},
    {DwarfReason::NotInflated, "debug-section-not-inflated", Code::MissingCorrelationInfo,
     Severity::Error, "",
     "the section {debug_section} of the program[ {program}] cannot be inflated: {detail}",
     "copy the program again in binary mode, or unpack it with `objcopy "
     "--decompress-debug-sections`"},
    {DwarfReason::SectionTooLarge, "debug-section-too-large", Code::LimitExceeded, Severity::Error,
     "",
     "the section {debug_section} of the program[ {program}] inflates to {value|byte}, and the "
     "limit is {bound}",
     "unpack it with `objcopy --decompress-debug-sections`"},
    {DwarfReason::SplitFileMissing, "split-dwarf-missing", Code::MissingCorrelationInfo,
     Severity::Error, "",
     "the program[ {program}] has split DWARF, and its .dwo file[ {dwo}] {detail}",
     "keep the .dwo files of this build where the compiler wrote them, or beside the program: "
     "proflens does not read a .dwp package\n"
     "or build without `-gsplit-dwarf`"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(DwarfReason) { return kReasons; }

namespace program::dwarf {

Failure damaged(std::string_view section, uint64_t offset, std::string_view detail) {
  return fail(Diagnostic(DwarfReason::Damaged)
                  .with("debug_section", section)
                  .with("debug_offset", offset)
                  .with("detail", detail));
}

Failure unsupported(const std::string& what) {
  return fail(Diagnostic(DwarfReason::Unsupported).with("what", what));
}

}  // namespace program::dwarf
}  // namespace proflens
