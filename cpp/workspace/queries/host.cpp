#include "workspace/queries/host.hpp"

namespace proflens::queries {

LentFile Loan::from(const Host& host) const {
  const Delivery& file = delivery.fields;
  const auto read = [&host, loan = *this](uint64_t offset, std::span<uint8_t> into) -> Result<> {
    const Delivery& lent = loan.delivery.fields;
    if (lent.failure) return fail(lent.fault());
    const std::string failure = host.read_lent(loan.id, offset, into);
    if (failure.empty()) return {};
    return fail(describe(HostFailure::FileChanged, lent.size, failure));
  };
  return {file.name, file.size, is_found, read};
}

std::vector<LentFile> lent_files(std::span<const Loan> loans, const Host& host) {
  std::vector<LentFile> files;
  files.reserve(loans.size());
  for (const Loan& loan : loans) files.push_back(loan.from(host));
  return files;
}

json::OrBadRequest<const Release*> release_named(const std::string& llvm) {
  const Release* const release = find_release(llvm);
  if (release != nullptr || llvm.empty()) return release;
  return json::bad_request("proflens knows no LLVM release \"" + excerpt(llvm) + "\"");
}

}  // namespace proflens::queries
