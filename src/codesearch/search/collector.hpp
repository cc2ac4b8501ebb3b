#pragma once

#include <deque>

#include "codesearch/search/query.hpp"

namespace hubward::search {

/// Selects the requested page of matches, with their context lines, from ripgrep's output.
class Collector {
 public:
  Collector(const Query& query, Hits& hits) : query_(query), hits_(hits) {}

  /// Returns false once no more lines are needed.
  bool take(Line line);

  /// Returns a number of further matches that is certain to be enough.
  [[nodiscard]] std::size_t matches_needed() const {
    return query_.skip + query_.limit + 1 - seen_;
  }

 private:
  [[nodiscard]] bool continues_hits(const Line& line) const;
  void keep(Line line);
  void keep_match(Line match);
  void set_aside(Line line);
  void clear_aside();

  const Query& query_;
  Hits& hits_;
  std::size_t seen_ = 0;
  std::size_t since_match_ = 0;
  std::size_t bytes_held_ = 0;
  std::deque<Line> aside_;
  std::size_t bytes_aside_ = 0;
};

}  // namespace hubward::search
