#include "codesearch/search/search.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <unordered_set>

#include "base/text.hpp"
#include "codesearch/index/pattern.hpp"
#include "codesearch/search/batches.hpp"
#include "codesearch/search/glob.hpp"
#include "codesearch/search/ripgrep.hpp"

namespace hubward::search {
namespace {

using index::Candidate;
using Paths = std::vector<std::string>;

/// One run of ripgrep takes this many files or folders, if they are not in batches.
constexpr std::size_t paths_per_run = 256;
/// A walk gives up at this many times the matches that are needed. Batches then find those soon.
constexpr std::size_t max_walk_surplus = 16;
constexpr std::size_t max_walk_bytes = 16_MiB;
/// A pattern with a common word may well have enough matches in the first files. Below this much
/// text, starting a walk and giving it up would take longer than the whole search.
constexpr std::size_t min_walked_bytes = 32_MiB;

bool has_line_break(const Candidate& file) { return contains(file.path, '\n'); }

class Search {
 public:
  Search(const clone::LockedTree& locked, const Query& query, const Environment& environment,
         const Deadline& deadline)
      : locked_(locked),
        query_(query),
        environment_(environment),
        deadline_(deadline),
        ripgrep_(locked.root(), query, environment, deadline),
        collector_(query, results_) {}

  /// Has ripgrep list the matching files, and then reads as many of them as are needed.
  Result<Results> scan() {
    Paths listed = TRY(ripgrep_.matching_files());
    std::erase_if(listed, [&](const std::string& path) { return !locked_.tree()->has_file(path); });
    std::ranges::sort(listed);
    results_.matching_files = listed.size();
    for (std::span<const std::string> files = listed; !files.empty() && !results_.more;) {
      const std::size_t count =
          std::min({files.size(), collector_.matches_needed(), paths_per_run});
      TRY(ripgrep_.matching_lines(std::exchange(files, files.subspan(count)).first(count),
                                  lines_before_match,
                                  std::bind_front(&Collector::add, &collector_)));
    }
    return std::move(results_);
  }

  Result<Results> search_candidates(const index::Catalog& catalog,
                                    std::vector<Candidate> candidates, bool is_selective) {
    FileSearcher searcher(locked_, catalog, query_, environment_);
    const std::size_t size =
        std::transform_reduce(candidates.begin(), candidates.end(), std::size_t{0}, std::plus(),
                              std::mem_fn(&Candidate::size));
    // ripgrep finds most of a tree's files faster than it takes their names.
    if (size > catalog.text_size() / 2 && (!is_selective || size > min_walked_bytes) &&
        !searcher.is_literal() && std::ranges::none_of(candidates, has_line_break) &&
        TRY(walk(searcher, candidates)))
      return std::move(results_);

    TRY(apply_glob(candidates));
    if (!TRY(drop_skipped_binaries(candidates))) return scan();
    results_.matching_files = candidates.size();
    results_.is_count_exact = false;
    TRY(search_in_batches(searcher, candidates, collector_, deadline_));
    return std::move(results_);
  }

 private:
  /// Searches the whole tree in one run. Returns false, with no results, if it has too many
  /// matches.
  Result<bool> walk(FileSearcher& searcher, Candidates candidates) {
    std::map<std::string, std::vector<Line>, std::less<>> lines_by_file;
    std::size_t matches = 0;
    std::size_t bytes = 0;
    const auto fits = [&] {
      return matches <= max_walk_surplus * collector_.matches_needed() && bytes <= max_walk_bytes;
    };
    TRY(ripgrep_.all_matching_lines([&](Line line) {
      matches += line.matches ? 1 : 0;
      bytes += sizeof line + line.text.size();
      std::vector<Line>& lines = lines_by_file[line.path];
      lines.push_back(std::move(line));
      return fits();
    }));
    if (!fits()) return false;

    std::vector<Candidate> matching;
    std::ranges::copy_if(candidates, std::back_inserter(matching),
                         [&](const Candidate& file) { return lines_by_file.contains(file.path); });
    results_.matching_files = matching.size();
    // The walk stops at a file's first NUL, and gives too little context for a key.
    const auto is_incomplete = [&](const Candidate& file) {
      return file.maybe_binary || searcher.may_hold_key(file.path);
    };
    if (std::ranges::any_of(matching, is_incomplete)) {
      TRY(search_in_batches(searcher, matching, collector_, deadline_));
      return true;
    }
    for (const Candidate& file : matching) {
      for (Line& line : lines_by_file.find(file.path)->second) {
        if (!collector_.add(std::move(line))) return true;
      }
    }
    return true;
  }

  Result<> apply_glob(std::vector<Candidate>& candidates) const {
    if (query_.glob.empty()) return {};
    // Versions of ripgrep differ on whether a wildcard matches a line break.
    const std::optional<Glob> glob = Glob::parse(query_.glob);
    if (glob && std::ranges::none_of(candidates, has_line_break)) {
      std::erase_if(candidates, [&](const Candidate& file) { return !glob->allows(file.path); });
      return {};
    }
    const Paths listed = TRY(ripgrep_.files_in_glob());
    const std::unordered_set<std::string_view> allowed(listed.begin(), listed.end());
    std::erase_if(candidates, [&](const Candidate& file) { return !allowed.contains(file.path); });
    return {};
  }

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
    if (folders.size() > paths_per_run) return false;

    Paths matching;
    if (!folders.empty())
      matching = TRY(ripgrep_.matching_among(Paths(folders.begin(), folders.end())));
    std::ranges::sort(matching);
    std::erase_if(candidates, [&](const Candidate& file) {
      return file.maybe_binary && !std::ranges::binary_search(matching, file.path);
    });
    return true;
  }

  const clone::LockedTree& locked_;
  const Query& query_;
  const Environment& environment_;
  const Deadline& deadline_;
  Ripgrep ripgrep_;
  Results results_;
  Collector collector_;
};

}  // namespace

Result<Results> find(const clone::LockedTree& locked, index::Index* index, const Query& query,
                     const Environment& environment, const Deadline& deadline) {
  Search search(locked, query, environment, deadline);
  const auto catalog = index != nullptr ? index->catalog_of(locked.tree()) : nullptr;
  if (!catalog) return search.scan();
  const index::Plan plan = index::plan_for_pattern(query.pattern);
  auto candidates = catalog->candidates(plan);
  if (candidates)
    return search.search_candidates(*catalog, *std::move(candidates), plan.is_selective());
  index->force_refresh(locked.tree());
  return search.scan();
}

}  // namespace hubward::search
