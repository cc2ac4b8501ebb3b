#include "search/search.hpp"

#include <algorithm>
#include <optional>

#include "search/ripgrep.hpp"

namespace hubward::search {
namespace {

/// Keeps an argv well below the system's limit.
constexpr std::size_t files_per_run = 256;

/// Picks the wanted matches, and the lines beside them, out of all that ripgrep reports.
class Collector {
 public:
  Collector(const Query& query, Hits& hits) : query_(query), hits_(hits) {}

  /// Returns false once nothing more is needed.
  bool take(Line line) {
    if (!line.matches) {
      const bool trails =
          !hits_.lines.empty() && hits_.lines.back().matches && line.follows(hits_.lines.back());
      if (trails) {
        hits_.lines.push_back(std::move(line));
      } else {
        leading_ = std::move(line);
      }
      return true;
    }
    if (++seen_ <= query_.skip) return true;
    hits_.more = seen_ > query_.skip + query_.limit;
    if (hits_.more) return false;
    if (leading_ && line.follows(*leading_)) hits_.lines.push_back(*leading_);
    hits_.lines.push_back(std::move(line));
    return true;
  }

  /// Every file has a match, so this many more are sure to be enough.
  [[nodiscard]] std::size_t files_needed() const { return query_.skip + query_.limit + 1 - seen_; }

 private:
  const Query& query_;
  Hits& hits_;
  std::size_t seen_ = 0;
  std::optional<Line> leading_;
};

}  // namespace

Result<Hits> find(const checkout::Snapshot& snapshot, const Query& query,
                  const Environment& environment, const Deadline& deadline) {
  const Ripgrep ripgrep(snapshot.root(), environment, deadline);
  std::vector<std::string> files = TRY(ripgrep.matching_files(query));
  std::erase_if(files, [&](const std::string& path) { return !snapshot.tree().has_file(path); });
  std::ranges::sort(files);

  Hits hits{.matching_files = files.size()};
  Collector collector(query, hits);
  for (std::span<const std::string> rest = files; !rest.empty() && !hits.more;) {
    const auto batch = rest.first(std::min({rest.size(), collector.files_needed(), files_per_run}));
    TRY(ripgrep.matching_lines(query, batch,
                               [&](Line line) { return collector.take(std::move(line)); }));
    rest = rest.subspan(batch.size());
  }
  return hits;
}

}  // namespace hubward::search
