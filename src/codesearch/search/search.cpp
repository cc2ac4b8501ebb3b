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
constexpr std::size_t max_sequential_bytes = 16_MiB;
/// Runs that only list the matching files use all cores. Their batches grow between these sizes.
constexpr std::size_t first_batch_size = 512;
constexpr std::size_t max_batch_size = 4096;
/// Keeps an argv well below the system's limit.
constexpr std::size_t max_argv_bytes = 512_KiB;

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
    if (taken > 0 && (content > bytes || names > max_argv_bytes)) break;
  }
  return std::exchange(files, files.subspan(taken)).first(taken);
}

class Search {
 public:
  Search(const clone::LockedTree& locked, const Query& query, const Environment& environment,
         const Deadline& deadline)
      : locked_(locked),
        ripgrep_(locked.root(), query, environment, deadline),
        collector_(query, results_) {}

  /// Goes through the files that come after the path `last_read`.
  Result<Results> scan(std::string_view last_read = {}) {
    Paths files = TRY(ripgrep_.matching_files());
    std::erase_if(files, [&](const std::string& path) { return !locked_.tree()->has_file(path); });
    std::ranges::sort(files);
    results_.matching_files = files.size();
    results_.is_count_exact = true;
    TRY(read_matching({std::ranges::upper_bound(files, last_read), files.end()}));
    return std::move(results_);
  }

  /// `key_files` may contain a private key, and `text_size` is the size of the whole clone's text.
  Result<Results> search_candidates(std::vector<Candidate> candidates,
                                    std::vector<Candidate> key_files, std::size_t text_size) {
    key_files_ = std::move(key_files);
    if (!TRY(drop_skipped_binaries(candidates))) return scan();
    results_.matching_files = candidates.size();
    results_.is_count_exact = false;

    // The first batch usually has all candidates or enough matches. If not, it has cost little.
    Candidates rest = candidates;
    const Candidates first = take_front(rest, files_per_run, max_sequential_bytes);
    TRY(read(regular_among(first)));
    if (!results_.more && size_of(rest) > text_size / 2) return scan(first.back().path);

    for (std::size_t batch_size = first_batch_size; !rest.empty() && !results_.more;
         batch_size = std::min(batch_size * 4, max_batch_size)) {
      Paths files = TRY(ripgrep_.matching_among(regular_among(take_front(rest, batch_size))));
      std::ranges::sort(files);
      TRY(read_matching(files));
    }
    return std::move(results_);
  }

 private:
  /// ripgrep never skips a file as binary if it is named explicitly, so possibly binary files are
  /// searched through their folders. Returns false if there are too many folders.
  Result<bool> drop_skipped_binaries(std::vector<Candidate>& candidates) const {
    Paths maybe_binary;
    for (const Candidate& file : candidates) {
      if (file.maybe_binary) maybe_binary.emplace_back(file.path);
    }
    locked_.keep_regular_files(maybe_binary);
    std::set<std::string> folders;
    for (const std::string& path : maybe_binary) folders.emplace(parent_of(path));
    if (folders.size() > files_per_run) return false;

    Paths matching;
    if (!folders.empty())
      matching = TRY(ripgrep_.matching_among(Paths(folders.begin(), folders.end())));
    std::ranges::sort(matching);
    std::erase_if(candidates, [&](const Candidate& file) {
      return file.maybe_binary && !std::ranges::binary_search(matching, file.path);
    });
    return true;
  }

  /// ripgrep follows a symlink that is named explicitly, and blocks on a pipe.
  [[nodiscard]] Paths regular_among(Candidates files) const {
    Paths paths;
    paths.reserve(files.size());
    for (const Candidate& file : files) paths.emplace_back(file.path);
    locked_.keep_regular_files(paths);
    return paths;
  }

  /// Each of `files` is known to have a match.
  Result<> read_matching(std::span<const std::string> files) {
    while (!files.empty() && !results_.more) {
      const std::size_t count =
          std::min({files.size(), collector_.matches_needed(), files_per_run});
      TRY(read(std::exchange(files, files.subspan(count)).first(count)));
    }
    return {};
  }

  Result<> read(std::span<const std::string> files) {
    const auto may_hold_a_key = [this](std::string_view path) {
      return !key_files_ || std::ranges::binary_search(*key_files_, path, {}, &Candidate::path);
    };
    const std::size_t before =
        std::ranges::any_of(files, may_hold_a_key) ? lines_before_match : lines_after_match;
    return ripgrep_.matching_lines(files, before, std::bind_front(&Collector::add, &collector_));
  }

  const clone::LockedTree& locked_;
  Ripgrep ripgrep_;
  Results results_;
  Collector collector_;
  /// This is unset if any file may contain a key.
  std::optional<std::vector<Candidate>> key_files_;
};

}  // namespace

Result<Results> find(const clone::LockedTree& locked, index::Index* index, const Query& query,
                     const Environment& environment, const Deadline& deadline) {
  Search search(locked, query, environment, deadline);
  const std::optional<Glob> glob = Glob::parse(query.glob);
  const auto catalog = index != nullptr && glob ? index->catalog_of(locked.tree()) : nullptr;
  if (!glob || !catalog) return search.scan();

  auto candidates = catalog->candidates(index::plan_for_pattern(query.pattern));
  auto key_files = catalog->candidates(index::plan_for_text(pem_prefix));
  if (!candidates || !key_files) {
    index->force_refresh(locked.tree());
    return search.scan();
  }
  // Versions of ripgrep differ on whether a wildcard matches a line break.
  const auto has_line_break = [](const Candidate& file) { return contains(file.path, '\n'); };
  if (!query.glob.empty() && std::ranges::any_of(*candidates, has_line_break)) return search.scan();
  std::erase_if(*candidates, [&](const Candidate& file) { return !glob->allows(file.path); });
  return search.search_candidates(*std::move(candidates), *std::move(key_files),
                                  catalog->text_size());
}

}  // namespace hubward::search
