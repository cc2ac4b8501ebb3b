#include "codesearch/search/search.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/secret_formats.hpp"
#include "base/text.hpp"
#include "codesearch/index/pattern.hpp"
#include "codesearch/search/collector.hpp"
#include "codesearch/search/glob.hpp"
#include "codesearch/search/ripgrep.hpp"

namespace hubward::search {
namespace {

using index::Candidate;
using Candidates = std::span<const Candidate>;
using Paths = std::vector<std::string>;

/// One run of ripgrep that prints lines takes this many files, on one core.
constexpr std::size_t files_per_run = 256;
constexpr std::size_t most_bytes_read_in_order = 16_MiB;
/// Runs that only list the matching files use all cores. Their batches grow between these sizes.
constexpr std::size_t files_in_first_wave = 512;
constexpr std::size_t files_in_largest_wave = 4096;
/// Keeps an argv well below the system's limit.
constexpr std::size_t most_bytes_of_paths = 512_KiB;

std::size_t size_of(Candidates files) {
  return std::transform_reduce(files.begin(), files.end(), std::size_t{0}, std::plus(),
                               std::mem_fn(&Candidate::size));
}

/// Removes at most `count` files from the front: the first one, and more while they fit in `bytes`.
Candidates take_front(Candidates& files, std::size_t count, std::size_t bytes = SIZE_MAX) {
  std::size_t taken = 0;
  for (std::size_t content = 0, names = 0; taken < std::min(count, files.size()); ++taken) {
    content += files[taken].size;
    names += files[taken].path.size();
    if (taken > 0 && (content > bytes || names > most_bytes_of_paths)) break;
  }
  return std::exchange(files, files.subspan(taken)).first(taken);
}

class Search {
 public:
  Search(const clone::LockedTree& snapshot, const Query& query, const Environment& environment,
         const Deadline& deadline)
      : snapshot_(snapshot),
        ripgrep_(snapshot.root(), query, environment, deadline),
        collector_(query, hits_) {}

  /// Goes through the files that come after the path `last_read`.
  Result<Hits> scan(std::string_view last_read = {}) {
    Paths files = TRY(ripgrep_.matching_files());
    std::erase_if(files,
                  [&](const std::string& path) { return !snapshot_.tree()->has_file(path); });
    std::ranges::sort(files);
    hits_.matching_files = files.size();
    hits_.is_count_exact = true;
    TRY(read_matching({std::ranges::upper_bound(files, last_read), files.end()}));
    return std::move(hits_);
  }

  /// `key_files` may contain a private key, and `text_size` is the size of the whole clone's text.
  Result<Hits> look_through(std::vector<Candidate> candidates, std::vector<Candidate> with_keys,
                            std::size_t text_size) {
    with_keys_ = std::move(with_keys);
    if (!TRY(settle_doubts(candidates))) return scan();
    hits_.matching_files = candidates.size();
    hits_.is_count_exact = false;

    // The first batch usually has all candidates or enough matches. If not, it has cost little.
    Candidates rest = candidates;
    const Candidates first = take_front(rest, files_per_run, most_bytes_read_in_order);
    TRY(read(regular_among(first)));
    if (!hits_.more && size_of(rest) > text_size / 2) return scan(first.back().path);

    for (std::size_t wave = files_in_first_wave; !rest.empty() && !hits_.more;
         wave = std::min(wave * 4, files_in_largest_wave)) {
      Paths files = TRY(ripgrep_.matching_among(regular_among(take_front(rest, wave))));
      std::ranges::sort(files);
      TRY(read_matching(files));
    }
    return std::move(hits_);
  }

 private:
  /// ripgrep never skips a file as binary if it is named explicitly, so possibly binary files are
  /// searched through their folders. Returns false if there are too many folders.
  Result<bool> settle_doubts(std::vector<Candidate>& candidates) const {
    Paths doubtful;
    for (const Candidate& file : candidates) {
      if (file.is_doubtful) doubtful.emplace_back(file.path);
    }
    snapshot_.keep_regular_files(doubtful);
    std::set<std::string> folders;
    for (const std::string& path : doubtful) folders.emplace(parent_of(path));
    if (folders.size() > files_per_run) return false;

    Paths matching;
    if (!folders.empty())
      matching = TRY(ripgrep_.matching_among(Paths(folders.begin(), folders.end())));
    std::ranges::sort(matching);
    std::erase_if(candidates, [&](const Candidate& file) {
      return file.is_doubtful && !std::ranges::binary_search(matching, file.path);
    });
    return true;
  }

  /// ripgrep follows a symlink that is named explicitly, and blocks on a pipe.
  [[nodiscard]] Paths regular_among(Candidates files) const {
    Paths paths;
    paths.reserve(files.size());
    for (const Candidate& file : files) paths.emplace_back(file.path);
    snapshot_.keep_regular_files(paths);
    return paths;
  }

  /// Each of `files` is known to have a match.
  Result<> read_matching(std::span<const std::string> files) {
    while (!files.empty() && !hits_.more) {
      const std::size_t count =
          std::min({files.size(), collector_.matches_needed(), files_per_run});
      TRY(read(std::exchange(files, files.subspan(count)).first(count)));
    }
    return {};
  }

  Result<> read(std::span<const std::string> files) {
    const auto may_hold_a_key = [this](std::string_view path) {
      return !with_keys_ || std::ranges::binary_search(*with_keys_, path, {}, &Candidate::path);
    };
    const std::size_t before =
        std::ranges::any_of(files, may_hold_a_key) ? lines_before_match : lines_after_match;
    return ripgrep_.matching_lines(files, before, std::bind_front(&Collector::take, &collector_));
  }

  const clone::LockedTree& snapshot_;
  Ripgrep ripgrep_;
  Hits hits_;
  Collector collector_;
  /// This is unset if any file may contain a key.
  std::optional<std::vector<Candidate>> with_keys_;
};

}  // namespace

Result<Hits> find(const clone::LockedTree& snapshot, index::Index* index, const Query& query,
                  const Environment& environment, const Deadline& deadline) {
  Search search(snapshot, query, environment, deadline);
  const std::optional<Glob> glob = Glob::parse(query.glob);
  const auto catalog = index != nullptr && glob ? index->catalog_of(snapshot.tree()) : nullptr;
  if (!glob || !catalog) return search.scan();

  auto candidates = catalog->candidates(index::plan_for_pattern(query.pattern));
  auto with_keys = catalog->candidates(index::plan_for_text(key_opening));
  if (!candidates || !with_keys) {
    index->renew(snapshot.tree());
    return search.scan();
  }
  // Versions of ripgrep differ on whether a wildcard matches a line break.
  const auto has_line_break = [](const Candidate& file) { return contains(file.path, '\n'); };
  if (!query.glob.empty() && std::ranges::any_of(*candidates, has_line_break)) return search.scan();
  std::erase_if(*candidates, [&](const Candidate& file) { return !glob->admits(file.path); });
  return search.look_through(*std::move(candidates), *std::move(with_keys), catalog->text_size());
}

}  // namespace hubward::search
