// Runs ripgrep and parses its output.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "codesearch/search/query.hpp"

namespace hubward::search {

class Ripgrep {
 public:
  Ripgrep(Path root, const Query& query, const Environment& environment, const Deadline& deadline)
      : root_(std::move(root)),
        query_(query),
        environment_(environment.for_child({})),
        deadline_(deadline) {}

  /// Returns the text files below the root that match the glob and the pattern, in no order.
  Result<std::vector<std::string>> matching_files() const;
  /// Returns the files below the root that match the glob, in no order.
  Result<std::vector<std::string>> files_in_glob() const;
  /// Returns the matching files among `paths`, or directly inside them. Ignores the glob.
  Result<std::vector<std::string>> matching_among(std::span<const std::string> paths) const;

  /// Passes the matching lines of `files` and their context to `on_line`, in order, until it
  /// returns false. Fails for an invalid pattern even if there are no files.
  Result<> matching_lines(std::span<const std::string> files, std::size_t lines_before,
                          const std::function<bool(Line)>& on_line) const;

  /// Searches the root on all cores, and passes on the lines of one file after another, in no
  /// order.
  Result<> all_matching_lines(const std::function<bool(Line)>& on_line) const;

 private:
  Result<> read_lines(std::vector<std::string> options, std::span<const std::string> paths,
                      std::size_t lines_before, const std::function<bool(Line)>& on_line) const;
  [[nodiscard]] std::vector<std::string> glob_options() const;
  Result<std::vector<std::string>> list(std::vector<std::string> options,
                                        std::span<const std::string> paths) const;
  Result<std::string> run(std::vector<std::string> options, std::span<const std::string> paths,
                          std::function<bool(std::string&)> on_output = {}) const;

  Path root_;
  const Query& query_;
  Environment environment_;
  const Deadline& deadline_;
};

}  // namespace hubward::search
