#include "codesearch/search/file_searcher.hpp"

#include <algorithm>

#include "base/secret_formats.hpp"
#include "codesearch/index/pattern.hpp"
#include "codesearch/search/ripgrep.hpp"

namespace hubward::search {
namespace {

/// ripgrep reads faster, which makes up for its start beyond this many bytes.
constexpr std::size_t max_own_bytes = 8_MiB;

}  // namespace

Result<> FileSearcher::search(Candidates files, const LineSink& sink, const Deadline& deadline) {
  if (!literal_) return search_with_ripgrep(files, sink, deadline);
  const std::size_t max_matches = query_.skip + query_.limit + 1 + lines_after_match;
  for (std::size_t bytes = 0; !files.empty(); files = files.subspan(1)) {
    const std::string path(files.front().path);
    bytes += files.front().size;
    if (bytes > max_own_bytes) break;
    const Result<std::string> text = locked_.read_text(path);
    std::optional<std::vector<Line>> lines =
        text ? literal_->lines_in(path, *text, max_matches) : std::nullopt;
    if (!lines) break;
    for (Line& line : *lines) {
      if (!sink(std::move(line))) return {};
    }
  }
  return files.empty() ? Result<>() : search_with_ripgrep(files, sink, deadline);
}

bool FileSearcher::may_hold_key(std::string_view path) {
  std::call_once(has_key_files_,
                 [this] { key_files_ = catalog_.candidates(index::plan_for_text(pem_prefix)); });
  return !key_files_ || std::ranges::binary_search(*key_files_, path, {}, &index::Candidate::path);
}

Result<> FileSearcher::search_with_ripgrep(Candidates files, const LineSink& sink,
                                           const Deadline& deadline) {
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const index::Candidate& file : files) paths.emplace_back(file.path);
  // ripgrep follows a symlink that is named explicitly, and blocks on a pipe.
  locked_.keep_regular_files(paths);
  const std::size_t before =
      std::ranges::any_of(paths, std::bind_front(&FileSearcher::may_hold_key, this))
          ? lines_before_match
          : lines_after_match;
  return Ripgrep(locked_.root(), query_, environment_, deadline)
      .matching_lines(paths, before, sink);
}

}  // namespace hubward::search
