#include "base/diagnostics/transport_reasons.hpp"

namespace proflens {
namespace {

constexpr ReasonEntry kTransportReasons[] = {
    {TransportReason::LinkCut, "link-cut", Code::BadLink, Severity::Error, "",
     "the link was cut off[: it has {characters} of its {expected|character}]",
     "copy the whole address, to the end of its last line, or ask for it as an attachment or "
     "inside a code block"},
    {TransportReason::LinkAltered, "link-altered", Code::BadLink, Severity::Error, "",
     "the link was changed after it was made: {detail}",
     "ask its sender for it again, inside a code block"},
    {TransportReason::LinkTooNew, "link-too-new", Code::BadLink, Severity::Error, "",
     "the link was made by a newer release of proflens: {detail}",
     "open it on the site that its sender uses, or update this one"},
    {TransportReason::LinkTooLarge, "link-too-large", Code::LimitExceeded, Severity::Error, "",
     "the link's report is too large: it inflates to {size|byte}, and the limit is {limit}",
     "ask its sender for the output of `proflens check --json`"},
    {TransportReason::ArchiveDamaged, "archive-damaged", Code::BadArchive, Severity::Error, "",
     "the archive cannot be unpacked after {files|file}[: {detail}]",
     "fetch it again and compare its size with the original"},
    {TransportReason::ArchiveUnsupported, "archive-unsupported", Code::BadArchive, Severity::Error,
     "", "after {files|file}, the archive uses a feature that proflens does not unpack[: {detail}]",
     "unpack it with the tool that made it, and open the folder"},
    {TransportReason::ArchiveTooDeep, "archive-too-deep", Code::LimitExceeded, Severity::Error, "",
     "archives are nested too deeply: the limit is {limit|level}",
     "unpack the outer archives, and open what they hold"},
    {TransportReason::ArchiveTooLarge, "archive-too-large", Code::LimitExceeded, Severity::Error,
     "", "the archive unpacks to too much: at least {size|byte}, and the limit is {limit}",
     "unpack it on disk, and open the folder"},
    {TransportReason::HttpError, "http-error", Code::DownloadFailed, Severity::Error, "",
     "the server answered with HTTP status {status}[: {detail}]",
     "check the address, and that the artefact has not expired; if it needs a login, download it "
     "and drop it here"},
    {TransportReason::FetchRefused, "fetch-refused", Code::DownloadFailed, Severity::Error, "",
     "the browser did not hand over the file: the server does not allow this page to read it "
     "(CORS), or cannot be reached[: {detail}]",
     "have the server send `Access-Control-Allow-Origin` for this page's origin, and allow it in "
     "the page's `connect-src`; or download the file and drop it here"},
    {TransportReason::LoginPage, "login-page", Code::DownloadFailed, Severity::Error, "",
     "the server sent a web page in place of the file, probably a login page[: it came from "
     "{detail}]",
     "open the address in another tab, log in, download the file and drop it here"},
    {TransportReason::BadAddress, "bad-address", Code::DownloadFailed, Severity::Error, "",
     "this is not the address of a file on the web[: {detail}]",
     "give an address that begins with `https://` or `http://`"},
    {TransportReason::DownloadBroken, "download-broken", Code::DownloadFailed, Severity::Error, "",
     "the download began, but broke off before its end[: {detail}]",
     "try again; if it breaks each time, look at the server's log and at any proxy in between"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(TransportReason) { return kTransportReasons; }

}  // namespace proflens
