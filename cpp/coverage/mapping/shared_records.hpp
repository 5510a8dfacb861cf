#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "coverage/mapping/decoder.hpp"
#include "coverage/mapping/file_names.hpp"
#include "coverage/mapping/kept.hpp"
#include "instr/merge/counts_by_origin.hpp"

namespace proflens::coverage {

/// Hands the inputs of the merge over once more.
using Reread = std::function<Result<>(CountsByOrigin&)>;

/// A profile knows a function only by its name and hash, so different functions can share a record,
/// as the `main`s of two tests do. This gives each the counts that its own programs wrote.
class SharedRecords {
 public:
  /// If it `leaves_out_doubtful`, counts of unknown origin are not given to all that may own them.
  SharedRecords(std::span<Function> functions, std::span<Kept> kept,
                std::span<const Holder> programs, const FileNames& names, bool leaves_out_doubtful)
      : functions_(functions),
        kept_(kept),
        programs_(programs),
        names_(names),
        leaves_out_doubtful_(leaves_out_doubtful) {}

  /// It reads the inputs only if there is a shared record.
  Result<> divide(const Profile& profile, const Reread& reread, Decoder& decoder);
  /// The error, if functions were left out.
  std::optional<Diagnostic> doubt() const;

 private:
  /// A function that has a share in a record.
  struct Share {
    uint32_t function;
    RecordSum counts;
    bool is_in_doubt = false;
    bool is_counted_elsewhere = false;
  };

  const std::vector<const Holder*>& programs_of(const Origin& origin);
  std::vector<Share*> owners_of(const Origin& origin, std::span<Share> shares);
  bool is_surely_run(const Origin& origin, const Share& share, uint64_t name_ref);
  bool are_copies(const Share& one, const Share& other) const;
  void hand_out(const Origin& origin, const RecordSum& sum, uint64_t name_ref,
                std::span<Share> shares);
  void recount(const Share& share, Decoder& decoder);

  std::span<Function> functions_;
  std::span<Kept> kept_;
  std::span<const Holder> programs_;
  const FileNames& names_;
  bool leaves_out_doubtful_;
  std::map<Origin, std::vector<const Holder*>> programs_by_origin_;
  std::vector<uint32_t> in_doubt_;
};

}  // namespace proflens::coverage
