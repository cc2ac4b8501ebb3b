#include "search/search.hpp"

#include <algorithm>
#include <deque>

#include "search/ripgrep.hpp"

namespace hubward::search {
namespace {

/// Keeps an argv well below the system's limit.
constexpr std::size_t files_per_run = 256;
/// Once this much text is held, further matches are left to the next call.
constexpr std::size_t most_bytes_held = 16_MiB;
constexpr std::size_t enough_bytes_before_match = 32_KiB;

/// Picks the wanted matches, and the lines around them, out of all that ripgrep reports.
class Collector {
 public:
  Collector(const Query& query, Hits& hits) : query_(query), hits_(hits) {}

  /// Returns false once nothing more is needed.
  bool take(Line line) {
    if (line.matches && ++seen_ > query_.skip) {
      hits_.more = seen_ > query_.skip + query_.limit || bytes_held_ > most_bytes_held;
      if (!hits_.more) {
        keep_match(std::move(line));
        return true;
      }
    }
    if (continues_hits(line) && since_match_ < lines_after_match) {
      line.shown = ++since_match_ == 1 && !line.matches;
      keep(std::move(line));
      return true;
    }
    set_aside(std::move(line));
    return !hits_.more;
  }

  /// Every file has a match, so this many more are sure to be enough.
  [[nodiscard]] std::size_t files_needed() const { return query_.skip + query_.limit + 1 - seen_; }

 private:
  [[nodiscard]] bool continues_hits(const Line& line) const {
    return !hits_.lines.empty() && line.follows(hits_.lines.back());
  }

  void keep(Line line) {
    bytes_held_ += line.text.size();
    hits_.lines.push_back(std::move(line));
  }

  void keep_match(Line match) {
    if (!aside_.empty() && match.follows(aside_.back())) {
      for (Line& line : aside_) keep(std::move(line));
    }
    clear_aside();
    if (continues_hits(match) && !hits_.lines.back().matches) hits_.lines.back().shown = true;
    match.shown = true;
    keep(std::move(match));
    since_match_ = 0;
  }

  /// Remembers the latest run of lines, in case a wanted match comes next.
  void set_aside(Line line) {
    if (!aside_.empty() && !line.follows(aside_.back())) clear_aside();
    bytes_aside_ += line.text.size() + 1;
    aside_.push_back(std::move(line));
    while (bytes_aside_ - aside_.front().text.size() > enough_bytes_before_match) {
      bytes_aside_ -= aside_.front().text.size() + 1;
      aside_.pop_front();
    }
  }

  void clear_aside() {
    aside_.clear();
    bytes_aside_ = 0;
  }

  const Query& query_;
  Hits& hits_;
  std::size_t seen_ = 0;
  std::size_t since_match_ = 0;
  std::size_t bytes_held_ = 0;
  std::deque<Line> aside_;
  std::size_t bytes_aside_ = 0;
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
