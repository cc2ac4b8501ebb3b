#pragma once

#include <deque>

#include "codesearch/search/query.hpp"

namespace hubward::search {

/// Selects the requested page of matches, with their context lines, from ripgrep's output.
class Collector {
 public:
  Collector(const Query& query, Results& results) : query_(query), results_(results) {}

  /// Returns false once no more lines are needed.
  bool add(Line line);

  [[nodiscard]] bool is_full() const { return results_.more; }
  /// Returns a number of further matches that is certain to be enough.
  [[nodiscard]] std::size_t matches_needed() const {
    return query_.skip + query_.limit + 1 - seen_;
  }

 private:
  [[nodiscard]] bool continues_results(const Line& line) const;
  void keep(Line line);
  void keep_match(Line match);
  void buffer_context(Line line);
  void clear_context();

  const Query& query_;
  Results& results_;
  std::size_t seen_ = 0;
  std::size_t since_match_ = 0;
  std::size_t bytes_held_ = 0;
  std::deque<Line> context_;
  std::size_t context_bytes_ = 0;
};

}  // namespace hubward::search
