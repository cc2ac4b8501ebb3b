#include "protocols/git/address.hpp"

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward::git {
namespace {

bool is_same_host(std::string_view host, std::string_view github_host) {
  return host == github_host ||
         ((consume_prefix(host, "www.") || consume_prefix(host, "ssh.")) && host == github_host);
}

/// A name with another dot could be anybody's host.
bool is_ssh_alias(std::string_view host, std::string_view github_host) {
  consume_prefix(host, std::string(github_host) + '-');
  return !contains(host, '.') && !host.starts_with('[');
}

/// Strips `.git` and `.wiki`. A wiki has the same audience as its repository.
std::string_view without_suffixes(std::string_view path) {
  for (const std::string_view suffix : {"/", ".git", ".wiki"}) consume_suffix(path, suffix);
  return path;
}

/// Returns the offset of the path in a URL or in `host:path`.
std::size_t start_of_path(std::string_view address, std::size_t colon) {
  if (address.substr(colon).starts_with("://")) {
    return std::min(address.find_first_of("/?#", colon + 3), address.size());
  }
  const bool is_bracketed = address.find('[') < colon && contains(address, "]:");
  return is_bracketed ? address.find("]:") + 2 : colon + 1;
}

}  // namespace

std::string host_of(std::string_view address) {
  if (contains(address, "://")) address.remove_prefix(address.find("://") + 3);
  address = address.substr(0, address.find_first_of("/?#"));
  address.remove_prefix(address.rfind('@') + 1);
  address = address.substr(0, address.starts_with('[') ? address.find(']') + 1 : address.find(':'));
  consume_suffix(address, ".");
  return lowered(address);
}

std::string repository_at(std::string_view address, std::string_view github_host) {
  // In `https::https://…` the first word only names the helper that git starts.
  if (const std::size_t mark = address.find("::");
      mark != std::string_view::npos && is_alnum_or(address.substr(0, mark), "+-.")) {
    address.remove_prefix(mark + 2);
  }
  const std::size_t colon = address.find(':');
  if (colon == std::string_view::npos || address.find('/') < colon ||
      address.starts_with("file://")) {
    return {};
  }
  const bool is_ssh =
      !address.substr(colon).starts_with("://") || contains(address.substr(0, colon), "ssh");
  const std::size_t start = start_of_path(address, colon);
  const std::string host = host_of(address.substr(0, start));
  address.remove_prefix(start);
  if (!is_ssh) address = address.substr(0, address.find_first_of("?#"));
  const std::string plain = Path('/' + percent_decoded(address)).lexically_normal();
  const std::string_view path = without_suffixes(std::string_view(plain).substr(1));

  // With fewer parts, the result would look like a repository on `github_host`.
  const std::size_t slash = path.find('/');
  if (slash == std::string_view::npos) return host + "/-/" + std::string(path);
  const std::string_view name = without_suffixes(path.substr(0, path.find('/', slash + 1)));
  const bool is_github = is_same_host(host, github_host) ||
                         (is_ssh && name == path && is_ssh_alias(host, github_host));
  return is_github ? std::string(name) : host + '/' + std::string(path);
}

std::vector<std::string> remotes_on(std::string_view github_host, const GitFolder& checkout) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const auto& [key, value] :
       parse_config(read_named_file(checkout.common_dir / "config", 1_MiB).value_or(""))) {
    if (!key.starts_with("remote.") || !(key.ends_with(".url") || key.ends_with(".pushurl"))) {
      continue;
    }
    std::string name = repository_at(value, github_host);
    if (std::ranges::count(name, '/') == 1 && seen.insert(lowered(name)).second) {
      names.insert(key == "remote.origin.url" ? names.begin() : names.end(), std::move(name));
    }
  }
  return names;
}

}  // namespace hubward::git
