#include "base/config/patterns.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::config {
namespace {

/// Removes what precedes the path, if `text` is a URL. No owner's name holds a dot.
bool consume_host(std::string_view& text) {
  for (const std::string_view scheme : {"https://", "http://", "ssh://", "git://"}) {
    if (consume_prefix(text, scheme)) return !take_until(text, '/').empty();
  }
  if (text.starts_with("git@")) return !take_until(text, ':').empty();
  std::string_view path = text;
  const std::string_view host = take_until(path, '/');
  // With fewer segments after it, the dot is more likely a typo in `owner/name`.
  const bool is_host = host == "github.com" || (contains(host, '.') && split(path, '/').size() > 1);
  if (!is_host || host.starts_with('.') || !is_alnum_or(host, ".-")) return false;
  text = path;
  return true;
}

/// Returns `owner` or `owner/name` from the path of a web page or of the API.
std::string_view repository_in_url(std::string_view path) {
  path = take_until(path, '#');
  if (contains(path, '=')) path = path.substr(0, path.rfind('?'));
  consume_prefix(path, "api/v3/");
  consume_prefix(path, "repos/");
  if (consume_prefix(path, "orgs/") || consume_prefix(path, "users/")) return take_until(path, '/');
  return path.substr(0, path.find('/', path.find('/') + 1));
}

}  // namespace

std::optional<std::string> repository_pattern(std::string_view typed) {
  const std::string plain = lowered(trim(typed));
  // A list whose commas were left out must not pass for one long URL.
  if (plain.find_first_of(" \t\r\n;") != std::string::npos) return std::nullopt;
  std::string_view name = plain;
  if (consume_host(name)) name = repository_in_url(name);
  consume_suffix(name, "/");
  const bool has_name = contains(name, '/');
  const std::string_view owner = take_until(name, '/');
  consume_suffix(name, ".git");
  if (!has_name) name = "*";
  if (owner.empty() || !is_alnum_or(owner, "-_*?") || !is_alnum_or(name, "-_.*?") ||
      name.find_first_not_of('.') == std::string_view::npos) {
    return std::nullopt;
  }
  return fmt::format("{}/{}", owner, name);
}

}  // namespace hubward::config
