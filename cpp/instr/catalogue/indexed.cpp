#include "instr/catalogue/tables.hpp"

namespace proflens::catalogue {
namespace {

constexpr ReasonEntry kIndexedReasons[] = {
    {InstrReason::SectionOffsetMisplaced, "section-offset-misplaced", Code::Malformed,
     Severity::Error, "malformed",
     "a section overlaps the one before it: {field} is {value}, and must be at least {bound}",
     kDamageAdvice},
    {InstrReason::BucketCountInvalid, "bucket-count-invalid", Code::Malformed, Severity::Error,
     "malformed", "the number of hash buckets is not a power of two: it is {value}", kDamageAdvice},
    {InstrReason::BucketMisplaced, "bucket-misplaced", Code::Malformed, Severity::Error,
     "malformed",
     "the hash table does not lead to a function[, \"{function}\"]: bucket {bucket} points to "
     "offset {value}, not {bound}",
     kDamageAdvice},
    {InstrReason::EntryCountDiffers, "entry-count-differs", Code::Malformed, Severity::Error,
     "malformed",
     "the number of names is wrong: the hash table declares {value}, and the records hold {bound}",
     kDamageAdvice},
    {InstrReason::FieldOverrun, "field-overrun", Code::Malformed, Severity::Error, "malformed",
     "the {field} does not fit[ in function \"{function}\"]: it is {value}, with room for {bound}",
     kDamageAdvice},
    {InstrReason::EmptyProfileData, "empty-profile-data", Code::Malformed, Severity::Error,
     "malformed",
     "the profile data is empty[ in function \"{function}\"]: the name has 0 bytes of records",
     kDamageAdvice},
    {InstrReason::NameHashDiffers, "name-hash-differs", Code::Malformed, Severity::Error, "",
     "a function name[, \"{function}\",] does not match the MD5 stored with it", kDamageAdvice},
    {InstrReason::TrailingBytes, "trailing-bytes", Code::Malformed, Severity::Error, "",
     "the profile is followed by {length|byte} that belong to no section",
     "if two indexed files were joined with `cat`, merge them instead; otherwise fetch the file "
     "again"},
    {InstrReason::SummaryDiffers, "summary-differs", Code::Malformed, Severity::Error, "",
     "the records do not match the file's own summary: it gives {value} for the {field}, and they "
     "give {found}",
     kDamageAdvice},
};

}  // namespace

std::span<const ReasonEntry> indexed_reasons() { return kIndexedReasons; }

}  // namespace proflens::catalogue
