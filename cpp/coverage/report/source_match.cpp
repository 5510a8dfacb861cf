#include "coverage/report/source_match.hpp"

#include <algorithm>
#include <map>

#include "coverage/report/path_ends.hpp"

namespace proflens::coverage::report {
namespace {

/// So many parts in common are no accident.
constexpr size_t kConvincingParts = 3;

/// The candidates that end in one way.
struct Ending {
  size_t candidate = 0;
  size_t count = 0;
  /// The one that is nothing more than this end.
  std::optional<size_t> whole;
};

struct Claim {
  std::string_view end;
  size_t parts = 0;
  Ending ending;
  std::optional<size_t> candidate;
};

class Matcher {
 public:
  Matcher(std::span<const SourceFile> files, std::span<const std::string> candidates) {
    for (const SourceFile& file : files) paths_.push_back(normal_path(file.path));
    for (const std::string& candidate : candidates) candidates_.push_back(normal_path(candidate));
    for (size_t index = 0; index < candidates_.size(); ++index) {
      for (const std::string_view end : ends_of(candidates_[index])) {
        Ending& ending = endings_[end];
        ending.candidate = index;
        ++ending.count;
      }
      endings_[candidates_[index]].whole = index;
    }
    for (const std::string& path : paths_) claims_.push_back(longest_claim(path));
  }

  std::vector<SourceMatch> match() && {
    count_votes();
    for (size_t file = 0; file < paths_.size(); ++file) {
      if (claims_[file].ending.count > 1) settle_tie(file);
    }
    count_votes();
    // For each candidate, the longest claim to it, and how many are that long.
    std::vector<std::pair<size_t, size_t>> best(candidates_.size());
    for (const Claim& claim : claims_) {
      if (!claim.candidate) continue;
      auto& [parts, rivals] = best[*claim.candidate];
      if (claim.parts > parts) best[*claim.candidate] = {claim.parts, 0};
      if (claim.parts == parts) ++rivals;
    }
    std::vector<SourceMatch> matches(paths_.size());
    for (size_t file = 0; file < paths_.size(); ++file) {
      const Claim& claim = claims_[file];
      const bool is_convincing = claim.parts >= kConvincingParts || claim.end == paths_[file];
      const bool may_be_alone = is_convincing || most_votes_ < 2;
      if (!claim.candidate) {
        matches[file].is_ambiguous = claim.ending.count > 1 && may_be_alone;
      } else if (votes_[roots_of(file)] > 1) {
        matches[file].candidate = claim.candidate;
      } else if (const auto [parts, rivals] = best[*claim.candidate];
                 may_be_alone && claim.parts == parts) {
        matches[file] = rivals == 1 ? SourceMatch{claim.candidate} : SourceMatch{{}, true};
      }
    }
    return matches;
  }

 private:
  /// What comes before the common end, in the mapping and among the sources.
  using Roots = std::pair<std::string_view, std::string_view>;

  Claim longest_claim(std::string_view path) const {
    Claim claim;
    for (const std::string_view end : ends_of(path)) {
      const auto found = endings_.find(end);
      if (found == endings_.end()) break;
      claim = {end, claim.parts + 1, found->second};
    }
    if (is_system_path(path) && !is_system_path("/" + std::string(claim.end))) return {};
    if (claim.ending.count == 1) claim.candidate = claim.ending.candidate;
    return claim;
  }

  std::string_view before_end(std::string_view path, size_t file) const {
    return path.substr(0, path.size() - claims_[file].end.size());
  }

  Roots roots_of(size_t file) const {
    return {before_end(paths_[file], file),
            before_end(candidates_[*claims_[file].candidate], file)};
  }

  void count_votes() {
    votes_.clear();
    for (size_t file = 0; file < paths_.size(); ++file) {
      if (!claims_[file].candidate) continue;
      const Roots roots = roots_of(file);
      const size_t votes = ++votes_[roots];
      most_votes_ = std::max(most_votes_, votes);
      auto& [favourite, its_votes] = favourites_[roots.first];
      if (votes > its_votes) std::tie(favourite, its_votes) = std::pair(roots.second, votes);
    }
  }

  void settle_tie(size_t file) {
    Claim& claim = claims_[file];
    if (const auto root = favourites_.find(before_end(paths_[file], file));
        root != favourites_.end()) {
      const auto found = endings_.find(std::string(root->second.first).append(claim.end));
      if (found != endings_.end()) claim.candidate = found->second.whole;
    }
    if (!claim.candidate) claim.candidate = claim.ending.whole;
  }

  std::vector<std::string> paths_;
  std::vector<std::string> candidates_;
  std::map<std::string_view, Ending> endings_;
  std::vector<Claim> claims_;
  std::map<Roots, size_t> votes_;
  size_t most_votes_ = 0;
  /// For a folder of the build, the folder of sources that most files take it for, and how many.
  std::map<std::string_view, std::pair<std::string_view, size_t>> favourites_;
};

}  // namespace

std::vector<SourceMatch> match_sources(std::span<const SourceFile> files,
                                       std::span<const std::string> candidates) {
  return Matcher(files, candidates).match();
}

}  // namespace proflens::coverage::report
