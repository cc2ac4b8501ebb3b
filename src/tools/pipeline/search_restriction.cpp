#include "tools/pipeline/search_restriction.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::api {
namespace {

/// A longer list is left to `ResultFilter`, since GitHub refuses long queries.
constexpr std::size_t most_qualifiers_added = 20;
/// GitHub accepts at most five operators.
constexpr std::size_t most_alternatives = 6;

/// Splits at the spaces and parentheses that are outside quotes.
std::vector<std::string> search_terms(std::string_view search) {
  std::vector<std::string> terms(1);
  bool is_quoted = false;
  for (const char c : search) {
    is_quoted = is_quoted != (c == '"');
    if (is_quoted || (c != '(' && c != ')' && !is_space(c))) {
      terms.back() += c;
    } else if (!terms.back().empty()) {
      terms.emplace_back();
    }
  }
  return terms;
}

std::string qualifier_for(std::string_view scope) {
  return fmt::format("{}:{}", contains(scope, '/') ? "repo" : "user", scope);
}

/// Returns the narrowest scopes that cover all allowed repositories, or none if no scopes can.
std::set<std::string> allowed_scopes(const policy::RepoFilter& reach) {
  std::set<std::string> scopes;
  if (reach.allowed.empty()) return scopes;
  for (std::string_view pattern : reach.allowed.front()) {
    const std::string_view scope =
        policy::is_plain_name(pattern) ? pattern : take_until(pattern, '/');
    if (!policy::is_plain_name(scope)) return {};
    if (reach.covers(scope)) scopes.emplace(scope);
  }
  return scopes;
}

bool is_wholly_allowed(const std::string& scope, const policy::RepoFilter& reach) {
  if (contains(scope, '/')) return true;
  return std::ranges::all_of(reach.allowed, [&](const policy::RepoFilter::Patterns& list) {
    return scope != "@me" && std::ranges::any_of(list, [&](const std::string& pattern) {
             return pattern.ends_with("/*") && policy::names_repository(pattern, scope + "/any");
           });
  });
}

/// Adds the qualifiers that leave out what is denied. Returns whether they leave out all of it.
bool exclude_denied(std::set<std::string>& qualifiers, const policy::RepoFilter& reach,
                    RepoInfoFetcher& repo_fetcher) {
  bool is_all = true;
  for (const std::string& pattern : reach.denied) {
    std::string_view account = pattern;
    if (policy::is_plain_name(pattern)) {
      // GitHub refuses a search that names a repository which it cannot find.
      const Result<enforce::RepoInfo> found = repo_fetcher.find(pattern);
      if (found) qualifiers.insert('-' + qualifier_for(found->name));
      is_all &= found || found.error().fault == ErrorKind::not_found;
    } else if (consume_suffix(account, "/*") && policy::is_plain_name(account)) {
      qualifiers.insert('-' + qualifier_for(account));
    } else {
      is_all = false;
    }
  }
  return is_all;
}

}  // namespace

Search::Search(std::string_view terms)
    : is_plain(terms.find_first_of("()\\") == std::string_view::npos &&
               std::ranges::count(terms, '"') % 2 == 0) {
  bool is_negated = false;
  for (const std::string& term : search_terms(terms)) {
    const std::string word = lowered(term);
    std::string_view values = word;
    const std::string_view name = take_until(values, ':');
    const bool is_scope = name == "repo" || name == "org" || name == "user" || name == "owner";
    if (is_scope && !is_negated && !values.empty()) {
      // Not every kind of search knows the other spellings.
      is_plain &= term.starts_with(name) && name != "owner" && !contains(values, ',') &&
                  contains(values, '/') == (name == "repo");
      const std::string bare = replace_all(values, "\"", "");
      for (const std::string_view value : split(bare, ',')) scopes.emplace_back(value);
    }
    is_negated = term == "NOT";
    is_plain &= word != "or" && word != "not";
  }
}

SearchRestriction confine(const Search& search, bool is_advanced, const policy::RepoFilter& reach,
                          RepoInfoFetcher& repo_fetcher) {
  std::set<std::string> scopes(search.scopes.begin(), search.scopes.end());
  SearchRestriction restriction;
  if (scopes.empty()) {
    scopes = allowed_scopes(reach);
    if (scopes.size() > (is_advanced ? most_alternatives : most_qualifiers_added)) scopes.clear();
    std::vector<std::string> wanted;
    std::ranges::transform(scopes, std::back_inserter(wanted), qualifier_for);
    if (is_advanced && wanted.size() > 1) {
      restriction.qualifiers = fmt::format(" ({})", fmt::join(wanted, " OR "));
    } else if (!wanted.empty()) {
      restriction.qualifiers = fmt::format(" {}", fmt::join(wanted, " "));
    }
  }
  restriction.is_tight =
      search.is_plain && (reach.allowed.empty() || !scopes.empty()) &&
      std::ranges::all_of(scopes, [&](const auto& each) { return is_wholly_allowed(each, reach); });
  if (search.is_plain && !search.scopes.empty() &&
      std::ranges::all_of(search.scopes, enforce::is_repository_name)) {
    return restriction;
  }
  std::set<std::string> unwanted;
  restriction.is_tight &= exclude_denied(unwanted, reach, repo_fetcher);
  if (unwanted.size() > most_qualifiers_added) {
    restriction.is_tight = false;
  } else if (!unwanted.empty()) {
    restriction.qualifiers += fmt::format(" {}", fmt::join(unwanted, " "));
  }
  return restriction;
}

}  // namespace hubward::api
