// Finds the repository or account that a command is about, as gh would.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/github/route.hpp"
#include "classify/github/search.hpp"
#include "classify/shell/programs/gh/commands.hpp"
#include "protocols/git/address.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

std::pair<std::ptrdiff_t, std::string_view> rank_of_remote(const std::string& name) {
  constexpr auto order = std::to_array<std::string_view>({"upstream", "github", "origin"});
  return {std::ranges::find(order, lowered(name)) - order.begin(), name};
}

/// The remotes on other hosts count only if there is none on gh's.
Repositories first_remote(const GhCall& call, const Remotes& remotes) {
  std::vector<std::string> names = remotes.names();
  std::ranges::sort(names, {}, rank_of_remote);
  const std::string sample = with_host(call.classifier, call.host, "o/r");
  const auto host_part = [](std::string_view repo) {
    return std::ranges::count(repo, '/') > 1 ? take_until(repo, '/') : "";
  };
  Repositories found;
  Repositories elsewhere;
  for (const std::string& name : names) {
    bool is_usable = false;
    for (const std::string& repo : remotes.fetched_from(name)) {
      if (repo.starts_with('/')) continue;
      if (repo.empty() || host_part(repo) == host_part(sample)) {
        found.insert(repo);
        is_usable = true;
      } else if (elsewhere.empty()) {
        elsewhere.insert(repo);
      }
    }
    if (is_usable && remotes.is_certain(name)) break;
  }
  return found.empty() ? elsewhere : found;
}

enum class RemoteChoice : std::uint8_t { resolved_remote, either };

Repositories checkout_repos(const GhCall& call, RemoteChoice choice) {
  if (call.settings.is_folder_guessed() || !shell::is_known(call.host)) return {""};
  const Remotes remotes(call.classifier, call.settings);
  Repositories found;
  bool is_settled = false;
  for (const GitSettings::Entry& entry : call.settings.entries()) {
    std::string_view name = entry.key;
    if (!consume_prefix(name, "remote.") || !consume_suffix(name, ".gh-resolved")) continue;
    found.merge(entry.value == "base" ? remotes.fetched_from(std::string(name))
                                      : Repositories{resolve_repo(call, entry.value)});
    is_settled |= entry.is_certain && remotes.is_certain(std::string(name));
  }
  if (!is_settled || choice == RemoteChoice::either) found.merge(first_remote(call, remotes));
  return found.empty() ? Repositories{""} : found;
}

Repositories base_of(const GhCall& call, RemoteChoice choice) {
  std::string name = call.arguments.value_or("repo", "");
  if (name.empty()) name = call.classifier.variable("GH_REPO").value_or("");
  Repositories found =
      name.empty() ? checkout_repos(call, choice) : Repositories{resolve_repo(call, name)};
  // The unknown word may hold `-R`.
  if (call.arguments.dynamic_option) found.insert("");
  return found;
}

}  // namespace

bool note_host(Classifier& classifier, std::string_view address) {
  std::string host = git::host_of(address);
  // gh treats any subdomain of the host as the host itself.
  if (host == classifier.host() || host.ends_with(fmt::format(".{}", classifier.host())))
    return true;
  std::vector<std::string>& noted = classifier.invocation().other_hosts;
  constexpr std::size_t max_hosts = 64;
  if (noted.size() < max_hosts && std::ranges::count(noted, host) == 0)
    noted.push_back(std::move(host));
  return false;
}

std::string with_host(Classifier& classifier, std::string_view address, std::string_view repo) {
  const std::string host = git::host_of(address);
  if (!shell::is_known(host) || repo.empty()) return {};
  if (note_host(classifier, address)) return std::string(repo);
  return fmt::format("{}/{}{}", host, contains(repo, '/') ? "" : "-/", repo);
}

std::string resolve_repo(const GhCall& call, std::string_view name) {
  std::string_view host = call.host;
  std::string path(name);
  if (contains(name, ':')) {
    // No host equals "/", so the result keeps the address's own host as a prefix.
    path = git::repository_at(name, "/");
    if (std::ranges::count(path, '/') == 1) {
      host = call.classifier.host();
    } else {
      host = name;
      path.erase(0, path.find('/') + 1);
    }
  } else if (std::ranges::count(name, '/') == 2) {
    host = take_until(name, '/');
    path = name;
  }
  std::string_view rest = path;
  const std::string_view owner = take_until(rest, '/');
  if (owner == "-") return {};
  return with_host(call.classifier, host, classify::repository_name(owner, take_until(rest, '/')));
}

std::string resolve_account(const GhCall& call, std::string_view name) {
  return with_host(call.classifier, call.host, classify::account_name(name));
}

Repositories no_repo(const GhCall& /*call*/) { return {""}; }

Repositories base_repo(const GhCall& call) { return base_of(call, RemoteChoice::resolved_remote); }

Repositories item_repos(const GhCall& call) {
  Repositories found;
  bool needs_base = call.arguments.operands.empty();
  for (const Field& item : call.arguments.operands) {
    if (contains(item.text, "://")) {
      found.insert(resolve_repo(call, item.text));
    } else {
      needs_base = true;
    }
  }
  if (needs_base) found.merge(base_repo(call));
  return found;
}

Repositories operand_repo(const GhCall& call) {
  // What follows `--` is for git.
  const std::string_view name = call.arguments.operand(0);
  if (name.empty() || name.starts_with('-'))
    return checkout_repos(call, RemoteChoice::resolved_remote);
  return {resolve_repo(call, name)};
}

Repositories scope_repo(const GhCall& call) {
  if (const Field* owner = call.arguments.value("org")) return {resolve_account(call, owner->text)};
  // Only newer versions heed `gh repo set-default` here.
  return call.arguments.has("user") ? no_repo(call) : base_of(call, RemoteChoice::either);
}

Repositories owner_account(const GhCall& call) {
  for (const std::string_view option : {"owner", "org", "target-owner"}) {
    if (const Field* owner = call.arguments.value(option)) {
      return {resolve_account(call, owner->text)};
    }
  }
  return no_repo(call);
}

Repositories scopes_of(const GhCall& call, std::string_view query) {
  Repositories found;
  for (const std::string& scope : classify::search_scopes(query)) {
    found.insert(with_host(call.classifier, call.host, scope));
  }
  return found;
}

}  // namespace hubward::guard::programs
