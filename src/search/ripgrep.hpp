// ripgrep's command line and output.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search/search.hpp"

namespace hubward::search {

class Ripgrep {
 public:
  Ripgrep(Path root, const Environment& environment, const Deadline& deadline)
      : root_(std::move(root)), environment_(environment.for_child({})), deadline_(deadline) {}

  /// The text files below the root that have a match, in no order.
  Result<std::vector<std::string>> matching_files(const Query& query) const;

  /// Hands over the matching lines of `files` and those around them, in order, until `take` returns
  /// false.
  Result<> matching_lines(const Query& query, std::span<const std::string> files,
                          const std::function<bool(Line)>& take) const;

 private:
  Result<std::string> run(const Query& query, std::vector<std::string> arguments,
                          std::function<bool(std::string&)> on_output = {}) const;

  Path root_;
  Environment environment_;
  const Deadline& deadline_;
};

}  // namespace hubward::search
