#include "classify/github/search.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "classify/github/route.hpp"

namespace hubward::classify {
namespace {

/// An operator needs no space beside it, as in `OR(`.
bool has_operator(std::string_view word) {
  const std::string spaced = replace_all(replace_all(word, "(", " "), ")", " ");
  return is_among("OR", spaced) || is_among("NOT", spaced);
}

}  // namespace

std::set<std::string> search_scopes(std::string_view query) {
  std::set<std::string> found;
  bool is_quoted = false;
  while (!query.empty()) {
    const std::string_view word = query.substr(0, query.find_first_of(" \t\n\r\v\f"));
    query.remove_prefix(std::min(word.size() + 1, query.size()));
    const bool is_in_phrase = is_quoted;
    if (std::ranges::count(word, '"') % 2 == 1) is_quoted = !is_quoted;
    if (is_in_phrase) continue;
    if (has_operator(word)) found.insert("");

    std::string plain(word);
    std::erase_if(plain, [](char c) { return c == '(' || c == ')'; });
    std::string_view values = plain;
    const std::string kind = lowered(take_until(values, ':'));
    if (!is_among(kind, "repo org user owner")) continue;
    const std::string unquoted = replace_all(values, "\"", "");
    for (std::string_view name : split(unquoted, ',')) {
      const std::string_view owner = kind == "repo" ? take_until(name, '/') : name;
      found.insert(kind == "repo" ? repository_name(owner, name) : account_name(owner));
    }
  }
  return found;
}

bool may_find_private_data(std::string_view scope, std::string_view query) {
  const std::string lower = lowered(query);
  const std::vector<std::string_view> words = split(lower, ' ');
  const bool is_only_public = std::ranges::count(words, "is:public") > 0 && !contains(query, '"') &&
                              !contains(query, "OR") && !contains(query, "NOT");
  return !contains(scope, '/') && !is_only_public;
}

}  // namespace hubward::classify
