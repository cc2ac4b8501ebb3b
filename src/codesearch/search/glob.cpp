#include "codesearch/search/glob.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "codesearch/clone/tree.hpp"

namespace hubward::search {
namespace {

constexpr std::size_t max_glob_length = 1024;
constexpr std::size_t max_alternatives = 64;
constexpr std::string_view any_folders = "**";

/// Removes the `x` or `x-y` that the inside of a class starts with.
std::pair<char, char> take_range(std::string_view& members) {
  const std::size_t length = members.size() >= 3 && members[1] == '-' ? 3 : 1;
  const std::string_view range = std::exchange(members, members.substr(length));
  return {range.front(), range[length - 1]};
}

/// Whether each class lists just letters and digits, so that none can match a slash.
bool has_plain_classes(std::string_view text) {
  for (;;) {
    const std::size_t bracket = text.find_first_of("[]");
    if (bracket == std::string_view::npos) return true;
    text.remove_prefix(bracket);
    if (!consume_prefix(text, "[") || !contains(text, ']') || text.starts_with(']')) return false;
    for (std::string_view members = take_until(text, ']'); !members.empty();) {
      const auto [low, high] = take_range(members);
      if (!is_alphanumeric(low) || !is_alphanumeric(high) || low > high) return false;
    }
  }
}

std::optional<std::vector<std::string>> expand_braces(std::string_view text) {
  std::vector<std::string> texts(1);
  for (;;) {
    const std::string_view plain = text.substr(0, text.find_first_of("{}"));
    for (std::string& start : texts) start += plain;
    text.remove_prefix(plain.size());
    if (text.empty()) return texts;
    if (!consume_prefix(text, "{") || !contains(text, '}')) return std::nullopt;

    const std::string_view inside = take_until(text, '}');
    const std::vector<std::string_view> choices = split(inside, ',');
    const bool has_empty_choice = std::ssize(choices) != std::ranges::count(inside, ',') + 1;
    // Whether `**` matches folders depends on its neighbours before the braces are expanded.
    const bool has_odd_stars = contains(inside, any_folders) || text.starts_with(any_folders) ||
                               plain.ends_with(any_folders);
    if (has_empty_choice || has_odd_stars || contains(inside, '{') ||
        texts.size() * choices.size() > max_alternatives) {
      return std::nullopt;
    }
    std::vector<std::string> longer;
    for (const std::string& start : texts) {
      for (const std::string_view choice : choices) {
        if ((start.ends_with('*') && choice.starts_with('*')) ||
            (choice.ends_with('*') && text.starts_with('*')))
          return std::nullopt;
        longer.push_back(start + std::string(choice));
      }
    }
    texts = std::move(longer);
  }
}

/// Removes the leading `?`, class or byte of `pattern`, and returns whether it matches `byte`.
bool match_one(std::string_view& pattern, char byte) {
  if (!consume_prefix(pattern, "[")) {
    const char wanted = std::exchange(pattern, pattern.substr(1)).front();
    return wanted == '?' || wanted == byte;
  }
  for (std::string_view members = take_until(pattern, ']'); !members.empty();) {
    if (const auto [low, high] = take_range(members); low <= byte && byte <= high) return true;
  }
  return false;
}

/// After a mismatch, only the latest star need take more. So there is no deeper backtracking.
bool matches_name(std::string_view pattern, std::string_view name) {
  std::optional<std::pair<std::string_view, std::string_view>> after_star;
  while (!name.empty()) {
    if (consume_prefix(pattern, "*")) {
      after_star = {pattern, name};
    } else if (!pattern.empty() && match_one(pattern, name.front())) {
      name.remove_prefix(1);
    } else if (after_star) {
      after_star->second.remove_prefix(1);
      std::tie(pattern, name) = *after_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

/// Works like `matches_name`, with path components for bytes and `**` for the star.
bool matches_path(std::span<const std::string> parts, std::string_view path) {
  if (!matches_name(parts.back(), clone::name_of(path))) return false;
  parts = parts.first(parts.size() - 1);
  path = parent_of(path);

  std::optional<std::pair<std::span<const std::string>, std::string_view>> after_stars;
  while (!path.empty()) {
    if (!parts.empty() && parts.front() == any_folders) {
      parts = parts.subspan(1);
      if (parts.empty()) return true;
      after_stars = {parts, path};
    } else if (!parts.empty() && matches_name(parts.front(), take_until(path, '/'))) {
      parts = parts.subspan(1);
    } else if (after_stars) {
      take_until(after_stars->second, '/');
      std::tie(parts, path) = *after_stars;
    } else {
      return false;
    }
  }
  return std::ranges::all_of(parts, [](const std::string& part) { return part == any_folders; });
}

}  // namespace

std::optional<Glob> Glob::parse(std::string_view text) {
  Glob glob;
  if (text.empty() || text == "./") return glob;
  glob.excludes_ = consume_prefix(text, "!");
  const bool is_rooted = consume_prefix(text, "./") || consume_prefix(text, "/");
  glob.is_for_folders_ = consume_suffix(text, "/");
  // ripgrep trims any of Unicode's spaces from the end, and takes no name that ends in a dot.
  const bool has_plain_end =
      !text.empty() && text.back() > ' ' && text.back() <= '~' && text.back() != '.';
  if (!has_plain_end || text.size() > max_glob_length || contains(text, '\\') ||
      !has_plain_classes(text)) {
    return std::nullopt;
  }
  const auto choices = expand_braces(text);
  if (!choices) return std::nullopt;

  for (const std::string& choice : *choices) {
    if (contains(fmt::format("/{}/", choice), "//") || contains(choice, "***") ||
        contains(choice, "**/**")) {
      return std::nullopt;
    }
    std::vector<std::string>& parts = glob.alternatives_.emplace_back();
    if (!is_rooted && !contains(text, '/')) parts.emplace_back(any_folders);
    for (const std::string_view part : split(choice, '/')) parts.emplace_back(part);
    if (parts.back() == any_folders) parts.emplace_back("*");
  }
  return glob;
}

bool Glob::matches(std::string_view path) const {
  return std::ranges::any_of(alternatives_,
                             [path](const auto& parts) { return matches_path(parts, path); });
}

bool Glob::allows(std::string_view file) const {
  if (!is_for_folders_ && matches(file)) return !excludes_;
  if (!excludes_ || alternatives_.empty()) return excludes_;
  // ripgrep does not enter an excluded folder.
  for (auto folder = parent_of(file); !folder.empty(); folder = parent_of(folder)) {
    if (matches(folder)) return false;
  }
  return true;
}

}  // namespace hubward::search
