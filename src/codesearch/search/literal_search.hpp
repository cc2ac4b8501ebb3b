// Most queries only name something. For those, starting ripgrep would take longer than the search,
// so the files are searched here, with the same result.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "codesearch/search/query.hpp"

namespace hubward::search {

class LiteralSearch {
 public:
  /// Takes a few alternatives of plain text, each perhaps between `\b`. Any other pattern gives
  /// nothing.
  static std::optional<LiteralSearch> parse(std::string_view pattern);

  /// Returns the first `max_matches` matching lines with their context, as ripgrep would report
  /// them. Returns nothing if only ripgrep can tell, as for a file with a byte order mark.
  [[nodiscard]] std::optional<std::vector<Line>> lines_in(const std::string& path,
                                                          std::string_view text,
                                                          std::size_t max_matches) const;

 private:
  struct Literal {
    std::string text;
    bool starts_word = false;
    bool ends_word = false;

    bool take_from(std::string_view& pattern);
  };

  bool add(Literal start, std::string_view pattern, bool is_last_choice);
  static std::optional<std::size_t> find(const Literal& literal, std::string_view text,
                                         std::size_t from);

  std::vector<Literal> literals_;
};

}  // namespace hubward::search
